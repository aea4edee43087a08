#pragma once

// The kind of a joint, which `Joint` and `SetJoint` hold alike.

#include <optional>

#include "foretick/joint.hpp"
#include "foretick/v1/command.pb.h"
#include "foretick/v1/joint.pb.h"

namespace foretick::io::detail {

/// Empty if the message holds none.
[[nodiscard]] std::optional<JointKind> joint_kind_in(const v1::Joint& message);
[[nodiscard]] std::optional<JointKind> joint_kind_in(const v1::SetJoint& message);

void set_joint_kind(const JointKind& kind, v1::Joint& message);
void set_joint_kind(const JointKind& kind, v1::SetJoint& message);

}  // namespace foretick::io::detail
