#pragma once

// What actions do to one entity, whether a command or its own behaviour gives them.

#include "state/action.hpp"

namespace foretick::detail {

/// A copy of an entity that is being changed, and what that takes.
struct Editing {
  Entity& entity;
  FunctionRef<LogicState&()> logic;  ///< Its logic state, open to change.
  std::vector<Load>& loads;
  const Rules& rules;
  Tick tick = 0;
};

/// For an action that names an entity and neither adds nor removes it. Returns false if the action
/// means nothing to it, and throws Error{invalid_argument} if it would make it invalid. Either way
/// `entity` must then be thrown away, but its logic state and the loads are as they were.
[[nodiscard]] bool edit_entity(const Action& action, const Editing& editing);

/// The same for an entity whose logic state is not open. Empty in place of false.
[[nodiscard]] std::optional<Entity> edited(EntityView original, const Action& action,
                                           const Rules& rules, Tick tick, std::vector<Load>& loads);

/// Sets the fields that a profile reads.
void set_properties(const SetProperties& action, EntitySpec& spec);

}  // namespace foretick::detail
