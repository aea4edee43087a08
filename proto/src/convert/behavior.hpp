#pragma once

#include <string>
#include <vector>

#include "convert/mask.hpp"
#include "foretick/io/scene.hpp"
#include "foretick/v1/entity.pb.h"

namespace foretick::io::detail {

using InputMessages = google::protobuf::Map<std::string, double>;

/// A shot may name any of `kinds`. Errors' fields start with `behaviors[N]`.
[[nodiscard]] std::vector<Behavior> from_message(const v1::BehaviorList& message,
                                                 const Kinds& kinds, MaskReader& masks);
[[nodiscard]] v1::BehaviorList to_message(const std::vector<Behavior>& behaviors);

[[nodiscard]] Inputs from_message(const InputMessages& message);
[[nodiscard]] InputMessages to_message(const Inputs& inputs);

}  // namespace foretick::io::detail
