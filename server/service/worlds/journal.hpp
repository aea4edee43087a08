#pragma once

#include <mutex>

#include "service/worlds/recovery.hpp"
#include "store/store.hpp"

namespace foretick::server {

/// One world's place in the store. Safe from many threads.
class Journal : public std::enable_shared_from_this<Journal> {
 public:
  /// `state` is what the store holds now.
  Journal(Store& store, WorldKey key, StatePointer state, Backlog backlog = {});

  /// Starts to store the record that leads to `state`, and fills in the fields that tell of it.
  [[nodiscard]] StatePointer append(WorldState state, const Batch* batch);

  /// Whether a record has failed. So will every later one, until `start_again`.
  [[nodiscard]] bool has_failed() const;

  /// Gives the state after the last durable record, to go on from. No record may still wait.
  [[nodiscard]] StatePointer start_again();

  /// Whether a restart would have much to replay.
  [[nodiscard]] bool wants_checkpoint() const;

  // Both wait, and throw Error{io_failure}.
  void write_checkpoint();
  void remove();

 private:
  void note_outcome(bool is_durable, StatePointer state, std::size_t bytes);

  Store& store_;
  WorldKey key_;

  mutable std::mutex mutex_;
  StatePointer durable_;
  bool has_failed_ = false;
  Backlog backlog_;  // Since a checkpoint was last tried.
};

}  // namespace foretick::server
