#pragma once

#include "convert/mask.hpp"
#include "foretick/io/scene.hpp"
#include "foretick/v1/command.pb.h"

namespace foretick::io::detail {

/// What its hit rule spawns may name any of `kinds`.
[[nodiscard]] SetProperties from_message(const v1::SetProperties& message, const Kinds& kinds,
                                         MaskReader& masks);
[[nodiscard]] v1::SetProperties to_message(const SetProperties& change);

}  // namespace foretick::io::detail
