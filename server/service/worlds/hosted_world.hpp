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
  /// The journal is null on a server without a store. Throws Error{limit_exceeded}.
  HostedWorld(StatePointer state, std::shared_ptr<Journal> journal, Facilities& facilities);

  [[nodiscard]] StatePointer state() const;
  [[nodiscard]] const TickCounts& tick_counts() const { return clock_.counts(); }

  // Each change is durable when it returns, and gives the state that it led to.

  /// Steps until the tick that `goal` gives for the present one.
  StatePointer step(const std::function<Tick(Tick)>& goal, const StopCheck& stop);
  StatePointer set_running(bool running, const StopCheck& stop);

  /// Unlike those, it does not wait for the store: pass its state's `stored` to `await`.
  StatePointer submit(const Batch& batch, google::protobuf::RepeatedPtrField<v1::Receipt>& receipts,
                      const StopCheck& stop);

  /// Waits until a change is durable. If it cannot be, the world goes back, and this throws why.
  void await(const std::shared_future<std::exception_ptr>& stored);

  /// Gets the present state at once, and each later one for as long as it is held.
  [[nodiscard]] std::shared_ptr<Mailbox> watch(Waker wake);

  /// Starts the clock of a world that was running when it was stored.
  void resume();

  void checkpoint_if_due();

  /// Takes it out of the store, and refuses all later changes.
  void remove(std::optional<std::uint64_t> if_version, const StopCheck& stop);

  /// Stores its present, and refuses all later changes.
  void shut_down();

 private:
  struct Change {
    WorldState state;
    News news{};
    const Batch* batch = nullptr;
    bool is_recorded = true;
  };

  StatePointer make(const StopCheck& stop, const std::function<void(Change&)>& edit);
  StatePointer make_durably(const StopCheck& stop, const std::function<void(Change&)>& edit);
  bool tick();

  // These need the turn.
  void check_open() const;
  StatePointer commit(Change change);
  void publish(const StatePointer& state, const News& news);
  bool go_back_if_unstored();
  void halt(const std::string& failure);
  void close(const Status& status);

  Lanes& repairs_;
  Turns turns_;
  std::shared_ptr<Journal> journal_;
  MemoryShare memory_;
  Instant recorded_at_ = Instant::clock::now();

  mutable std::mutex mutex_;  // For writing these three, and for reading them without the turn.
  StatePointer state_;
  std::optional<Status> closed_;
  std::vector<std::weak_ptr<Mailbox>> watchers_;

  Clock clock_;  // Last, so that its thread ends first.
};

}  // namespace foretick::server
