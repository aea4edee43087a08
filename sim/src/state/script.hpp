#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "foretick/behavior_registry.hpp"
#include "math/function_ref.hpp"
#include "state/profile.hpp"

namespace foretick::detail {

/// The part of a profile that says what an entity does.
struct Script {
  /// Fills in the fields of the spec that it was made from.
  void describe(EntitySpec& spec) const;

  /// Throws Error{not_found} for a custom behaviour that is not registered, and runs `check_child`
  /// on all that it spawns.
  void check_needs(const BehaviorRegistry& registry,
                   FunctionRef<void(const Profile&)> check_child) const;

  std::vector<Behavior> behaviors;                    ///< Without the states of custom ones.
  std::vector<std::shared_ptr<const Profile>> shots;  ///< For each behaviour; null unless it emits.
  bool has_custom = false;

  std::optional<double> lifetime_ms;
  Character character;  ///< Without its walking speed.
  std::optional<Area> respawn;
  Prototype hit_spawn;
  std::shared_ptr<const Profile> hit_spawn_profile;
};

/// Null if the spec has nothing for one. Throws Error{invalid_argument} for a bad value.
[[nodiscard]] std::shared_ptr<const Script> script_of(const EntitySpec& spec);

[[nodiscard]] std::uint64_t script_digest(const EntitySpec& spec);

}  // namespace foretick::detail
