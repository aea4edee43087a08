#pragma once

#include <limits>
#include <string_view>

#include "foretick/command.hpp"
#include "state/draft.hpp"

namespace foretick::detail {

/// How a character meets dynamic bodies in one tick.
struct Poise {
  Vec2 advance{};  ///< The part of its path that pushes them, and that they may hold back.

  // Only if it has weight.
  std::vector<EntityId> floors{};  ///< In order: those under its feet, which it does not push.
  std::optional<Vec2> floor_velocity{};  ///< Under its feet, if it stands on one of them.
};

/// A force and a torque on one entity, for one tick.
struct Load {
  EntityId id = 0;
  Vec2 force{};
  double torque = 0;
  std::optional<Vec2> path{};  ///< For a character: the velocity that takes it where it walks.
  Poise poise{};
};

/// The target of an action on the whole world. It comes after all ids and all joints' keys.
inline constexpr std::uint64_t world_key = std::numeric_limits<std::uint64_t>::max();

/// An action whose values have been checked.
struct CheckedAction {
  Action action{};
  EntityId target = 0;                       ///< Or a key; 0 for a withdrawal.
  std::shared_ptr<const Profile> profile{};  ///< Of what a spawn adds.
};

/// The action's key in a scene file, such as `set_velocity`.
[[nodiscard]] std::string_view name_of(const Action& action);

/// Throws Error{invalid_argument} with a field of the action's own, such as `velocity`.
/// An entity or a joint without an id gets `default_id`.
[[nodiscard]] CheckedAction check_action(Action action, EntityId default_id, const Rules& rules,
                                         ProfileCache& profiles);

/// Puts a changed entity in the place of one that exists. If it has become another kind of body, by
/// its motion or by being a sensor, it starts afresh: the next tick reports the end of its
/// contacts.
void replace_entity(Entity entity, Draft& draft);

/// Removes an entity that exists, and reports that and the end of its contacts.
void remove_and_report(EntityId id, Cause cause, Draft& draft,
                       FunctionRef<void(const Event&)> report);

/// Removes an entity that exists before anything moves, and has the tick report that and the end of
/// its contacts.
void destroy_now(EntityId id, Cause cause, Draft& draft, std::vector<Load>& loads);

[[noreturn]] void throw_no_such_entity(EntityId id);

}  // namespace foretick::detail
