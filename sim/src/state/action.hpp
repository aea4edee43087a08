#pragma once

#include <string_view>

#include "foretick/command.hpp"
#include "state/draft.hpp"

namespace foretick::detail {

/// A force and a torque on one entity, for one tick.
struct Load {
  EntityId id = 0;
  Vec2 force{};
  double torque = 0;
  std::optional<Vec2> path{};  ///< For a character: the velocity that takes it where it walks.
};

/// An action whose values have been checked.
struct CheckedAction {
  Action action{};
  EntityId target = 0;                       ///< Or a joint's key; 0 for a withdrawal.
  std::shared_ptr<const Profile> profile{};  ///< Of what a spawn adds.
};

/// The action's key in a scene file, such as `set_velocity`.
[[nodiscard]] std::string_view name_of(const Action& action);

/// Throws Error{invalid_argument} with a field of the action's own, such as `velocity`.
/// An entity or a joint without an id gets `default_id`.
[[nodiscard]] CheckedAction check_action(Action action, EntityId default_id, const Rules& rules,
                                         ProfileCache& profiles);

/// Throws, and changes nothing, if the action cannot act: Error{not_found}, Error{already_exists},
/// or Error{invalid_argument} if it does not suit its entity. Forces go to `loads`.
void perform(const CheckedAction& checked, const Rules& rules, Draft& draft,
             std::vector<Load>& loads);

/// The same for a command, which reports a spawn, and is skipped with an event if it cannot act.
void perform_or_skip(const CheckedAction& checked, const Rules& rules, Draft& draft,
                     std::vector<Load>& loads);

/// Removes an entity that exists, and reports that and the end of its contacts.
void remove_and_report(EntityId id, Cause cause, Draft& draft,
                       FunctionRef<void(const Event&)> report);

/// Removes an entity that exists before anything moves, and has the tick report that and the end of
/// its contacts.
void destroy_now(EntityId id, Cause cause, Draft& draft, std::vector<Load>& loads);

/// Sets an entity's velocity, and takes a character off its feet.
void set_velocity(Entity& entity, Vec2 velocity);

[[noreturn]] void throw_no_such_entity(EntityId id);

}  // namespace foretick::detail
