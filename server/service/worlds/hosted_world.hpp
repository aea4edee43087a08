#pragma once

#include "service/worlds/clock.hpp"
#include "service/worlds/journal.hpp"
#include "service/worlds/lanes.hpp"
#include "service/worlds/mailbox.hpp"
#include "service/worlds/memory_account.hpp"
#include "service/worlds/turns.hpp"

namespace foretick::server {

/// What all of a server's worlds draw on.
struct Facilities {
  explicit Facilities(const ServiceLimits& given);

  ServiceLimits limits;
  MemoryAccount memory;
  TickCounts ticks;
  Lanes repairs;
};

/// A world on a server. Safe from many threads.
///
/// Changes take turns. Each is made to a copy of the state and then published, so readers never
/// wait. Its caller waits for the store only after its turn, so a slow disk does not hold up the
/// clock; if the store fails, the world goes back to its last durable state.
class HostedWorld {
 public:
  /// The journal is null on a server without a store. Its share of memory is set to what it holds.
  HostedWorld(StatePointer state, std::shared_ptr<Journal> journal,
              std::unique_ptr<MemoryShare> memory, Facilities& facilities);

  [[nodiscard]] StatePointer state() const;
  [[nodiscard]] const TickCounts& tick_counts() const { return clock_.counts(); }
  [[nodiscard]] Journal* journal() const { return journal_.get(); }

  // Each change is durable when it returns, and gives the state that it led to.

  /// Steps until the tick that `goal` gives for the present one.
  StatePointer step(const std::function<Tick(Tick)>& goal, const StopCheck& stop);

  /// A pause abandons the tick that is under way.
  StatePointer set_running(bool running, const StopCheck& stop);

  /// Unlike those, it does not wait for the store: pass its state's `stored` to `await`.
  StatePointer submit(const Batch& batch, google::protobuf::RepeatedPtrField<v1::Receipt>& receipts,
                      const StopCheck& stop);

  /// Waits until a change is durable. If it cannot be, the world goes back, and this throws why.
  void await(const WriteOutcome& stored, const StopCheck& stop);

  /// Gets the present state at once, and each later one for as long as it is held.
  [[nodiscard]] std::shared_ptr<Mailbox> watch(Waker wake);

  /// Starts the clock of a world that was running when it was stored.
  void resume();

  /// Whether it needs a `keep_up` and none is under way. If so, one must follow.
  [[nodiscard]] bool begin_upkeep();

  /// Writes a checkpoint that is due, and goes back from a failure that no caller waited to see.
  void keep_up(const StopCheck& stop);

  /// Takes it out of the store, and refuses all later changes.
  void remove(std::optional<std::uint64_t> if_version, const StopCheck& stop);

  /// Starts to store its present, and refuses all later changes, even one that is under way. It
  /// does not wait for that one's turn to end, since a behaviour may take any time.
  [[nodiscard]] WriteOutcome shut_down();

 private:
  struct Change {
    WorldState state;
    News news{};
    const Batch* batch = nullptr;
    bool is_recorded = true;
    std::optional<Entry> checkpoint{};
  };

  StatePointer make(const StopCheck& stop, const std::function<void(Change&)>& edit);
  StatePointer make_durably(const StopCheck& stop, const std::function<void(Change&)>& edit);
  bool tick();

  [[nodiscard]] bool is_closed() const;
  void check_open() const;

  // These need the turn.
  StatePointer apply(Change change, const StopCheck& stop,
                     const std::function<void(Change&)>& edit);
  bool go_back_if_unstored();
  void halt(const std::string& failure);

  /// It too needs the turn. Null if the world has been shut down meanwhile.
  StatePointer commit(Change change);

  // These need `commit_mutex_`.
  void publish(const StatePointer& state, const News& news, bool is_recorded);
  void close(const Status& status);

  Lanes& repairs_;
  Turns submitters_;  // Only the first takes a lane, so a slow world's callers cannot fill them.
  Turns turns_;
  std::shared_ptr<Journal> journal_;
  std::unique_ptr<MemoryShare> memory_;
  Instant recorded_at_ = Instant::clock::now();
  std::atomic<int> interruptions_ = 0;  // While there are any, the clock abandons its ticks.
  std::atomic<bool> is_in_upkeep_ = false;

  std::mutex commit_mutex_;  // Puts a shutdown before or after each change.
  bool is_state_recorded_ = true;

  mutable std::mutex mutex_;  // For these three, but the turn's holder may read the state without.
  StatePointer state_;
  std::optional<Status> closed_;
  std::vector<std::weak_ptr<Mailbox>> watchers_;

  Clock clock_;  // Last, so that its thread ends first.
};

}  // namespace foretick::server
