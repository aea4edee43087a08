#pragma once

#include <map>

#include "service/worlds/chores.hpp"
#include "service/worlds/loading.hpp"

namespace foretick::server {

/// A server's worlds, by name. Safe from many threads.
class Host {
 public:
  using Places = std::map<std::string, Place>;

  /// Opens the store, and starts to load its worlds side by side. Each clock resumes as its world
  /// is loaded.
  explicit Host(const ServiceOptions& options);

  /// Shuts down, if it has not, and waits for the work that is still under way.
  ~Host();

  [[nodiscard]] Facilities& facilities() { return facilities_; }
  [[nodiscard]] const ServiceLimits& limits() const { return facilities_.limits; }
  [[nodiscard]] const RuleOptions& rules() const { return rules_; }

  /// Null if worlds live in memory alone.
  [[nodiscard]] const Store* store() const { return store_.get(); }

  /// Holds the name while `make` works, but only until `stop` says so, whether or not `make` has
  /// noticed. The world is durable when this returns.
  StatePointer add(const std::string& name, const std::function<WorldState()>& make,
                   const StopCheck& stop);

  /// Waits for a world that is still loading.
  [[nodiscard]] WorldPointer find(const std::string& name, const StopCheck& stop);

  /// Without those that are being made or loaded.
  [[nodiscard]] Places all() const;

  [[nodiscard]] std::size_t loading_count() const;
  void await_loads(const StopCheck& stop);

  /// With a version, only a world that still has it. Without, a load is given up, not waited for.
  void remove(const std::string& name, std::optional<std::uint64_t> if_version,
              const StopCheck& stop);

  /// Starts the checkpoints that are due. It is for about once a second. Failures are logged.
  void keep_house();

  /// Stops all worlds at once and stores their presents, without waiting for a tick, a call or a
  /// load that is under way. False if one could not be stored in time, which is logged.
  bool shut_down();

 private:
  /// A world that is being made. `stop` is its caller's, until it is too late to stop.
  struct Creation {
    const StopCheck* stop = nullptr;
  };

  struct Load {
    StoredWorld stored{};
    std::unique_ptr<MemoryShare> memory{};
    std::promise<void> ending{};
    std::shared_future<void> end = ending.get_future();
    std::atomic<bool> has_started = false;
    std::atomic<bool> is_given_up = false;
  };

  using CreationPointer = std::shared_ptr<Creation>;
  using LoadPointer = std::shared_ptr<Load>;

  [[nodiscard]] CreationPointer hold_name(const std::string& name, const StopCheck& stop);
  void keep_name(const std::string& name, const CreationPointer& creation);
  [[nodiscard]] WriteOutcome establish(const StatePointer& state, const CreationPointer& creation);
  void end_creation(const std::string& name, const CreationPointer& creation, WorldPointer world);
  [[nodiscard]] Place place_of(const std::string& name) const;
  [[nodiscard]] std::map<std::string, WorldPointer> hosted() const;
  void write_last_checkpoints(Instant deadline);

  // In host_loads.cpp.
  void start_loads();
  void start_load(const LoadPointer& load, std::shared_ptr<Lane> lane);
  void end_load(Load& load, const Place& place);
  void await_load(const std::function<LoadPointer()>& wanted, const StopCheck& stop);
  void give_up_load(const std::string& name);
  void note_if_all_fit();
  void report_slow_loads();

  Facilities facilities_;
  RuleOptions rules_;
  Lanes bulk_work_;
  Lanes checkpoints_;
  std::atomic<bool> is_stopping_ = false;

  mutable std::mutex mutex_;  // A name is in at most one of these three.
  Places places_;
  std::map<std::string, CreationPointer> creations_;
  std::map<std::string, LoadPointer> loads_;
  Instant next_load_report_;

  // These end first, since their threads use the rest. Worlds that are shut down need no store.
  std::unique_ptr<Store> store_;
  std::optional<Loader> loader_;
  Chores chores_;
};

}  // namespace foretick::server
