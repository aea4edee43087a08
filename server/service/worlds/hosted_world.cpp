#include "service/worlds/hosted_world.hpp"

#include <fmt/core.h>
#include <oneapi/tbb/info.h>

#include <algorithm>

#include "foretick/wire/wording.hpp"
#include "output/log.hpp"

namespace foretick::server {
namespace {

/// Half of the second that is promised, which leaves the other half for the disk.
constexpr std::chrono::milliseconds between_clock_records(500);

/// Several times a small world's repair, and well under a tick.
constexpr std::chrono::milliseconds longest_lane_tenure(5);

std::string message_of(const std::exception_ptr& failure) {
  try {
    std::rethrow_exception(failure);
  } catch (const std::exception& error) {
    return error.what();
  }
}

void log_pause(const WorldState& state) {
  log_warning(fmt::format("world {} is paused at tick {}: {}", io::in_quotes(state.charter->name),
                          state.timeline.tick(), state.failure));
}

bool changes_past(std::span<const Command> commands, const Changes& changes, const Timeline& before,
                  const Timeline& after) {
  const Tick present = before.tick();
  const auto is_past = [&](const auto& happening) { return happening.tick < present; };
  if (std::ranges::any_of(changes.withdrawn, is_past) ||
      std::ranges::any_of(changes.added, is_past)) {
    return true;
  }

  // A revision may take a command out of the past, which its receipt does not show.
  const auto is_revision = [](const Command& command) { return command.revision > 0; };
  return (std::ranges::any_of(changes.receipts, is_past) ||
          std::ranges::any_of(commands, is_revision)) &&
         before.hash() != after.hash();
}

bool is_waiting(const WriteOutcome& outcome) {
  return outcome.valid() && outcome.wait_for(std::chrono::seconds(0)) != std::future_status::ready;
}

/// Adds one to a count while it lives.
class Counted {
 public:
  explicit Counted(std::atomic<int>& count) : count_(count) { ++count_; }
  ~Counted() { --count_; }

  Counted(const Counted&) = delete;
  Counted& operator=(const Counted&) = delete;

 private:
  std::atomic<int>& count_;
};

}  // namespace

Facilities::Facilities(const ServiceLimits& given)
    : limits(given),
      memory(limits),
      repairs(static_cast<std::size_t>(tbb::info::default_concurrency()), longest_lane_tenure) {}

HostedWorld::HostedWorld(StatePointer state, std::shared_ptr<Journal> journal,
                         std::unique_ptr<MemoryShare> memory, Facilities& facilities)
    : repairs_(facilities.repairs),
      journal_(std::move(journal)),
      memory_(std::move(memory)),
      state_(std::move(state)),
      clock_(
          state_->timeline.settings().tick_rate, [this] { return tick(); }, facilities.ticks) {
  memory_->set(state_->memory_bytes());
}

StatePointer HostedWorld::state() const {
  const std::scoped_lock lock(mutex_);
  return state_;
}

StatePointer HostedWorld::step(const std::function<Tick(Tick)>& goal, const StopCheck& stop) {
  return make_durably(stop, [&](Change& change) {
    WorldState& state = change.state;
    if (state.running) {
      throw CallError(Code::failed_precondition, "the world runs on the clock; pause it first");
    }
    for (const Tick last = goal(state.timeline.tick()); state.timeline.tick() < last;) {
      state.advance();
      change.news.add_final(state.timeline.final_events());
      memory_->claim(state.memory_bytes());
    }
    if (journal_ && journal_->is_too_far(state.timeline.tick())) {
      change.checkpoint = checkpoint_of(state);
    }
  });
}

StatePointer HostedWorld::set_running(bool running, const StopCheck& stop) {
  std::optional<Counted> interruption;
  if (!running) {
    interruption.emplace(interruptions_);
  }
  return make_durably(stop, [&](Change& change) {
    change.state.running = running;
    interruption.reset();
  });
}

StatePointer HostedWorld::submit(const Batch& batch,
                                 google::protobuf::RepeatedPtrField<v1::Receipt>& receipts,
                                 const StopCheck& stop) {
  const std::vector<Command> commands = io::from_message(batch.commands, state()->charter->kinds);
  const Turn next_in_line(submitters_, stop);
  const Lane lane(repairs_);
  return make(stop, [&](Change& change) {
    if (const v1::FiledBatch* original = change.state.original_of(batch)) {
      receipts = original->receipts();
      change.is_recorded = false;
      return;
    }
    const Changes changes = change.state.file(batch, commands);
    write_receipts(changes.receipts, receipts);
    change.batch = &batch;
    change.news.corrected =
        changes_past(commands, changes, state_->timeline, change.state.timeline);
  });
}

void HostedWorld::await(const WriteOutcome& stored, const StopCheck& stop) {
  if (const std::exception_ptr failure = failure_of(stored, stop)) {
    const Turn turn(turns_, stop);
    go_back_if_unstored();
    std::rethrow_exception(failure);
  }
}

std::shared_ptr<Mailbox> HostedWorld::watch(Waker wake) {
  auto mailbox = std::make_shared<Mailbox>(std::move(wake));
  const std::scoped_lock lock(mutex_);
  if (closed_) {
    throw CallError(closed_->code, closed_->message);
  }
  mailbox->post(state_, {});
  std::erase_if(watchers_, [](const auto& watcher) { return watcher.expired(); });
  watchers_.push_back(mailbox);
  return mailbox;
}

void HostedWorld::resume() {
  const Turn turn(turns_);
  clock_.set_running(state_->running);
}

bool HostedWorld::begin_upkeep() {
  return journal_ && (journal_->has_failed() || journal_->wants_checkpoint()) &&
         !is_in_upkeep_.exchange(true);
}

void HostedWorld::keep_up(const StopCheck& stop) {
  const auto end = [](std::atomic<bool>* is_in_upkeep) { *is_in_upkeep = false; };
  const std::unique_ptr<std::atomic<bool>, decltype(end)> upkeep(&is_in_upkeep_, end);
  if (journal_->has_failed()) {
    const Turn turn(turns_, stop);
    go_back_if_unstored();
  }
  if (journal_->wants_checkpoint()) {
    journal_->write_checkpoint(stop);
  }
}

void HostedWorld::remove(std::optional<std::uint64_t> if_version, const StopCheck& stop) {
  const Counted interruption(interruptions_);
  const Turn turn(turns_, stop);
  const std::scoped_lock lock(commit_mutex_);
  check_open();
  if (if_version && *if_version != state_->version) {
    throw CallError(Code::failed_precondition, "if_version: the world has changed since");
  }
  if (journal_) {
    journal_->remove();
  }
  close({Code::not_found, "the world has been deleted"});
  memory_->set(0);
}

WriteOutcome HostedWorld::shut_down() {
  const std::scoped_lock lock(commit_mutex_);
  if (is_closed()) {
    return {};
  }
  close({Code::unavailable, "the server is stopping"});
  return !journal_ || is_state_recorded_ ? state_->stored
                                         : journal_->append(*state_, nullptr)->stored;
}

StatePointer HostedWorld::make(const StopCheck& stop, const std::function<void(Change&)>& edit) {
  const Turn turn(turns_, stop);
  check_open();
  if (journal_) {
    journal_->check_unlocked();
  }
  go_back_if_unstored();

  StatePointer made = apply({*state_}, stop, edit);
  if (!made) {
    check_open();
  }
  return made;
}

StatePointer HostedWorld::make_durably(const StopCheck& stop,
                                       const std::function<void(Change&)>& edit) {
  StatePointer made = make(stop, edit);
  await(made->stored, stop);
  return made;
}

bool HostedWorld::tick() {
  std::atomic<bool> is_abandoned = false;
  const StopCheck stop = [&] { return interruptions_ > 0 && (is_abandoned = true); };
  const auto advance = [](Change& change) {
    change.state.advance();
    change.news.add_final(change.state.timeline.final_events());
  };

  const Turn turn(turns_);
  try {
    if (is_closed() || go_back_if_unstored() || !state_->running) {
      return false;
    }
    // Each record that waits holds a state, so a store that is held up gets no more.
    const bool is_recorded = Instant::clock::now() - recorded_at_ >= between_clock_records &&
                             !is_waiting(state_->stored);
    return apply({.state = *state_, .is_recorded = is_recorded}, stop, advance) != nullptr;
  } catch (const std::exception& error) {
    if (!is_abandoned) {
      halt(error.what());
    }
    return false;
  }
}

bool HostedWorld::is_closed() const {
  const std::scoped_lock lock(mutex_);
  return closed_.has_value();
}

void HostedWorld::check_open() const {
  const std::scoped_lock lock(mutex_);
  if (closed_) {
    throw CallError(closed_->code, closed_->message);
  }
}

StatePointer HostedWorld::apply(Change change, const StopCheck& stop,
                                const std::function<void(Change&)>& edit) {
  try {
    change.state.timeline.set_stop_check(stop);
    edit(change);
    check_stop(stop);  // One slow turn of a behaviour may have outlasted every other check.
    change.state.timeline.set_stop_check({});
    memory_->claim(change.state.memory_bytes());
    return commit(std::move(change));
  } catch (...) {
    memory_->set(state_->memory_bytes());
    throw;
  }
}

StatePointer HostedWorld::commit(Change change) {
  const std::scoped_lock lock(commit_mutex_);
  if (is_closed()) {
    return nullptr;
  }
  ++change.state.version;
  StatePointer next;
  if (journal_ && change.is_recorded) {
    next = journal_->append(std::move(change.state), change.batch, std::move(change.checkpoint));
    recorded_at_ = Instant::clock::now();
  } else {
    next = std::make_shared<const WorldState>(std::move(change.state));
  }
  publish(next, change.news, change.is_recorded);
  return next;
}

void HostedWorld::publish(const StatePointer& state, const News& news, bool is_recorded) {
  is_state_recorded_ = is_recorded;
  const StatePointer old = state_;  // Freed outside the lock.
  {
    const std::scoped_lock lock(mutex_);
    state_ = state;
    for (const auto& watcher : watchers_) {
      if (const std::shared_ptr<Mailbox> mailbox = watcher.lock()) {
        mailbox->post(state, news);
      }
    }
  }
  clock_.set_running(state->running);
}

bool HostedWorld::go_back_if_unstored() {
  if (!journal_ || is_closed() || !journal_->has_failed()) {
    return false;
  }

  // This waits for the last of the records that are bound to fail.
  const std::exception_ptr failure = state_->stored.get();
  WorldState durable = *journal_->start_again();
  durable.version = state_->version + 1;
  durable.batch_count = state_->batch_count + 1;
  durable.chronicle.start_epoch();
  durable.running = false;
  if (state_->running) {
    durable.failure = message_of(failure);
    log_pause(durable);
  }

  News news;
  news.lose();
  memory_->set(durable.memory_bytes());
  const std::scoped_lock lock(commit_mutex_);
  if (!is_closed()) {
    publish(std::make_shared<const WorldState>(std::move(durable)), news, false);
  }
  return true;
}

void HostedWorld::halt(const std::string& failure) {
  Change change{*state_};
  change.state.running = false;
  change.state.failure = failure;
  if (const StatePointer halted = commit(std::move(change))) {
    log_pause(*halted);
  }
}

void HostedWorld::close(const Status& status) {
  clock_.set_running(false);
  ++interruptions_;

  const std::scoped_lock lock(mutex_);
  closed_ = status;
  for (const auto& watcher : watchers_) {
    if (const std::shared_ptr<Mailbox> mailbox = watcher.lock()) {
      mailbox->close(status);
    }
  }
}

}  // namespace foretick::server
