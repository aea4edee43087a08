#pragma once

// Joints from specs and changes, and specs from joints. Errors name a field of the spec or change.

#include "foretick/command.hpp"
#include "state/joint_geometry.hpp"

namespace foretick::detail {

/// As `Joint::ends`.
[[nodiscard]] std::array<EntityId, 3> ends_of(const JointSpec& spec);

/// Throws Error{invalid_argument} for a spec that no world would take. Does not look at its id.
void check_joint(const JointSpec& spec);

/// The joint, with its defaults resolved from where its entities now stand. Throws as `check_joint`
/// does, or Error{not_found} for a missing entity.
[[nodiscard]] Joint make_joint(JointId id, const JointSpec& spec, FindEntity find,
                               const Torus& torus);

/// Throws Error{invalid_argument} if the change does not suit the joint.
[[nodiscard]] Joint changed_joint(const Joint& joint, const SetJoint& change, FindEntity find,
                                  const Torus& torus);

/// A spec that makes the same joint wherever its entities stand.
[[nodiscard]] JointSpec spec_of(const Joint& joint);

}  // namespace foretick::detail
