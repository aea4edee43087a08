#pragma once

#include "foretick/command.hpp"
#include "foretick/v1/command.pb.h"
#include "foretick/v1/joint.pb.h"

namespace foretick::io::detail {

/// What is left out stays so: the engine fills in the defaults, and checks the values.
[[nodiscard]] JointSpec from_message(const v1::Joint& message);
[[nodiscard]] v1::Joint to_message(const JointSpec& joint);

[[nodiscard]] SetJoint from_message(const v1::SetJoint& message);
[[nodiscard]] v1::SetJoint to_message(const SetJoint& change);

}  // namespace foretick::io::detail
