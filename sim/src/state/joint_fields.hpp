#pragma once

// How a caller's fields reach a joint's definition. Each function that takes them throws
// Error{invalid_argument} for a bad one, with a path such as `revolute.limits`.

#include <limits>
#include <string_view>

#include "foretick/command.hpp"
#include "state/joint_definition.hpp"

namespace foretick::detail {

/// Stands in a definition for a default that depends on where the joint's entities are.
inline constexpr double as_made = std::numeric_limits<double>::quiet_NaN();

/// The kind's key in a scene file.
[[nodiscard]] std::string_view name_of(JointType type);

/// A new joint's definition, with some fields still `as_made`.
[[nodiscard]] JointDefinition first_definition(const JointSpec& spec);

/// Sets the fields that are given, except a world `anchor`. A new spring's target is `as_made`, and
/// so is what a new ratio is measured from.
void set_fields(JointDefinition& definition, const SetJoint& change);

/// Refuses a change that no joint would take.
void check_fields(const SetJoint& change);

/// Refuses what was `as_made` if a caller could not have given it, since it could not be restored.
void check_resolved(const JointDefinition& definition);

}  // namespace foretick::detail
