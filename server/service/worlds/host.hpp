#pragma once

#include <map>
#include <variant>

#include "service/worlds/hosted_world.hpp"

namespace foretick::server {

/// A stored world that could not be loaded. Its data is left as it was found.
struct UnloadedWorld {
  WorldKey key = 0;
  Status status{};
};

/// A server's worlds, by name. Safe from many threads.
class Host {
 public:
  /// Null while the world is being made.
  using Place = std::variant<std::shared_ptr<HostedWorld>, UnloadedWorld>;
  using Places = std::map<std::string, Place>;

  /// Loads the stored worlds, and restarts their clocks.
  explicit Host(const ServiceOptions& options);

  [[nodiscard]] Facilities& facilities() { return facilities_; }
  [[nodiscard]] const ServiceLimits& limits() const { return facilities_.limits; }
  [[nodiscard]] const RuleOptions& rules() const { return rules_; }

  /// Null if worlds live in memory alone.
  [[nodiscard]] const Store* store() const { return store_.get(); }

  /// Holds the name while `make` works. The world is durable when this returns.
  StatePointer add(const std::string& name, const std::function<WorldState()>& make);

  [[nodiscard]] std::shared_ptr<HostedWorld> find(const std::string& name) const;

  /// Without those that are being made.
  [[nodiscard]] Places all() const;

  /// With a version, only a world that still has it.
  void remove(const std::string& name, std::optional<std::uint64_t> if_version,
              const StopCheck& stop);

  /// Failures are logged.
  void checkpoint_what_is_due() const;

  /// Stores each world's present. False if one could not be stored, which is logged.
  bool shut_down();

 private:
  [[nodiscard]] Place load(const StoredName& stored);
  void hold_name(const std::string& name);
  [[nodiscard]] std::shared_ptr<HostedWorld> establish(const StatePointer& state);
  [[nodiscard]] Place place_of(const std::string& name) const;
  bool store_each(void (HostedWorld::*store_world)()) const;

  Facilities facilities_;
  RuleOptions rules_;
  std::unique_ptr<Store> store_;

  mutable std::mutex mutex_;
  Places places_;
};

}  // namespace foretick::server
