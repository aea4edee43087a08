#pragma once

#include <mutex>

#include "service/status.hpp"
#include "service/worlds/recovery.hpp"
#include "store/store.hpp"

namespace foretick::server {

/// A call was stopped while its change waited for the disk.
class StillWaiting : public CallError {
 public:
  StillWaiting()
      : CallError(Code::unavailable, "the change is waiting for the disk, and may yet apply") {}
};

/// Null once the write is durable, or else why it failed. Throws `StillWaiting` if `stop` says so
/// after longer than a sound disk takes.
[[nodiscard]] std::exception_ptr failure_of(const WriteOutcome& outcome, const StopCheck& stop);

/// One world's place in the store. Safe from many threads.
class Journal : public std::enable_shared_from_this<Journal> {
 public:
  /// `state` is what the store holds now.
  Journal(Store& store, WorldKey key, StatePointer state, Backlog backlog = {});

  /// Starts to store the record that leads to `state`, and fills in the fields that tell of it.
  /// A checkpoint of `state` is stored in its place, if there is one.
  [[nodiscard]] StatePointer append(WorldState state, const Batch* batch,
                                    std::optional<Entry> checkpoint = {});

  /// Throws Error{io_failure} if a record would have to wait for another process.
  void check_unlocked() const { store_.check_unlocked(); }

  /// Whether a record has failed. So will every later one, until `start_again`.
  [[nodiscard]] bool has_failed() const;

  /// Gives the state after the last durable record, to go on from. No record may still wait.
  [[nodiscard]] StatePointer start_again();

  /// Whether a restart would have to replay too many ticks to reach this one.
  [[nodiscard]] bool is_too_far(Tick tick) const;

  /// Whether a restart would soon have much to replay.
  [[nodiscard]] bool wants_checkpoint() const;

  /// Whether a new checkpoint would add nothing.
  [[nodiscard]] bool is_all_in_checkpoint() const;

  // Both wait, and throw Error{io_failure}.
  void write_checkpoint(const StopCheck& stop);
  void remove() { store_.remove(key_); }

 private:
  /// `durable` is null if the record failed.
  void note_outcome(StatePointer durable, std::size_t bytes, bool is_checkpoint);

  // These need the lock.
  void note_checkpoint_of(const WorldState& state);
  [[nodiscard]] bool may_have_lost_rows() const;

  Store& store_;
  WorldKey key_;

  mutable std::mutex mutex_;
  StatePointer durable_;
  bool has_failed_ = false;

  // Of the last durable checkpoint.
  Tick checkpoint_tick_;
  std::int64_t checkpoint_record_;
  std::uint64_t rebuilds_seen_;

  Backlog backlog_;  // Since a checkpoint was last tried.
};

}  // namespace foretick::server
