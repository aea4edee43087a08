#include "service/worlds/journal.hpp"

#include "service/worlds/memory_account.hpp"

namespace foretick::server {
namespace {

constexpr Tick most_replayed_ticks = 600;

/// A running world's checkpoint is made in the background, so it starts early.
constexpr Backlog checkpoint_backlog{.ticks = 500, .records = 2000, .bytes = 8 * mebibyte};

}  // namespace

std::exception_ptr failure_of(const WriteOutcome& outcome, const StopCheck& stop) {
  constexpr std::chrono::milliseconds between_checks(100);
  while (outcome.valid() && outcome.wait_for(between_checks) != std::future_status::ready) {
    if (stop && stop()) {
      throw StillWaiting();
    }
  }
  return outcome.valid() ? outcome.get() : nullptr;
}

Journal::Journal(Store& store, WorldKey key, StatePointer state, Backlog backlog)
    : store_(store),
      key_(key),
      durable_(std::move(state)),
      checkpoint_tick_(durable_->timeline.tick() - backlog.ticks),
      checkpoint_record_(durable_->last_record - static_cast<std::int64_t>(backlog.records)),
      rebuilds_seen_(store.folder().rebuilds()),
      backlog_(backlog) {}

StatePointer Journal::append(WorldState state, const Batch* batch,
                             std::optional<Entry> checkpoint) {
  const auto outcome = std::make_shared<std::promise<std::exception_ptr>>();
  state.stored = outcome->get_future();
  const bool is_checkpoint = checkpoint.has_value();
  AddRecord add{++state.last_record, record_of(state, batch), state.memory_bytes(),
                std::move(checkpoint)};
  const std::size_t bytes = add.record.data.size();

  auto next = std::make_shared<const WorldState>(std::move(state));
  store_.write({key_, std::move(add)}, [self = shared_from_this(), next, bytes, is_checkpoint,
                                        outcome](const std::exception_ptr& failure) {
    self->note_outcome(failure ? nullptr : next, bytes, is_checkpoint);
    outcome->set_value(failure);
  });
  return next;
}

void Journal::note_outcome(StatePointer durable, std::size_t bytes, bool is_checkpoint) {
  const std::scoped_lock lock(mutex_);
  if (!durable) {
    has_failed_ = true;
    return;
  }
  backlog_.ticks += durable->timeline.tick() - durable_->timeline.tick();
  ++backlog_.records;
  backlog_.bytes += bytes;
  if (is_checkpoint) {
    backlog_ = {};
    note_checkpoint_of(*durable);
  }
  durable_.swap(durable);  // The old one is freed outside the lock.
}

void Journal::note_checkpoint_of(const WorldState& state) {
  checkpoint_tick_ = std::max(checkpoint_tick_, state.timeline.tick());
  checkpoint_record_ = std::max(checkpoint_record_, state.last_record);
}

bool Journal::has_failed() const {
  const std::scoped_lock lock(mutex_);
  return has_failed_;
}

StatePointer Journal::start_again() {
  const std::scoped_lock lock(mutex_);
  has_failed_ = false;
  return durable_;
}

bool Journal::is_too_far(Tick tick) const {
  const std::scoped_lock lock(mutex_);
  return tick - checkpoint_tick_ > most_replayed_ticks;
}

bool Journal::may_have_lost_rows() const { return rebuilds_seen_ != store_.folder().rebuilds(); }

bool Journal::wants_checkpoint() const {
  const std::scoped_lock lock(mutex_);
  return backlog_.ticks >= checkpoint_backlog.ticks ||
         backlog_.records >= checkpoint_backlog.records ||
         backlog_.bytes >= checkpoint_backlog.bytes || may_have_lost_rows();
}

bool Journal::is_all_in_checkpoint() const {
  const std::scoped_lock lock(mutex_);
  return checkpoint_record_ == durable_->last_record && !may_have_lost_rows();
}

void Journal::write_checkpoint(const StopCheck& stop) {
  const std::uint64_t rebuilds = store_.folder().rebuilds();
  std::unique_lock lock(mutex_);
  WorldState state = *durable_;
  backlog_ = {};
  lock.unlock();

  state.timeline.set_stop_check(stop);
  const WriteOutcome outcome =
      store_.write({key_, ReplaceCheckpoint{state.last_record, checkpoint_of(state)}});
  if (const std::exception_ptr& failure = outcome.get()) {
    std::rethrow_exception(failure);
  }

  lock.lock();
  note_checkpoint_of(state);
  rebuilds_seen_ = rebuilds;
}

}  // namespace foretick::server
