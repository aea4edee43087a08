#include "service/worlds/journal.hpp"

#include "service/worlds/memory_account.hpp"

namespace foretick::server {

Journal::Journal(Store& store, WorldKey key, StatePointer state, Backlog backlog)
    : store_(store), key_(key), durable_(std::move(state)), backlog_(backlog) {}

StatePointer Journal::append(WorldState state, const Batch* batch) {
  const auto outcome = std::make_shared<std::promise<std::exception_ptr>>();
  state.stored = outcome->get_future();
  AddRecord add{++state.last_record, record_of(state, batch)};
  const std::size_t bytes = add.record.data.size();

  auto next = std::make_shared<const WorldState>(std::move(state));
  store_.write({key_, std::move(add)}, [self = shared_from_this(), next, bytes,
                                        outcome](const std::exception_ptr& failure) {
    self->note_outcome(!failure, next, bytes);
    outcome->set_value(failure);
  });
  return next;
}

void Journal::note_outcome(bool is_durable, StatePointer state, std::size_t bytes) {
  const std::scoped_lock lock(mutex_);
  if (!is_durable) {
    has_failed_ = true;
    return;
  }
  backlog_.ticks += state->timeline.tick() - durable_->timeline.tick();
  ++backlog_.records;
  backlog_.bytes += bytes;
  durable_.swap(state);  // The old one is freed outside the lock.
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

bool Journal::wants_checkpoint() const {
  const std::scoped_lock lock(mutex_);
  return backlog_.ticks >= 600 || backlog_.records >= 2000 || backlog_.bytes >= 8 * mebibyte;
}

void Journal::write_checkpoint() {
  std::unique_lock lock(mutex_);
  const StatePointer state = durable_;
  backlog_ = {};
  lock.unlock();

  store_.write_and_wait({key_, ReplaceCheckpoint{state->last_record, checkpoint_of(*state)}});
}

void Journal::remove() { store_.write_and_wait({key_, RemoveWorld{}}); }

}  // namespace foretick::server
