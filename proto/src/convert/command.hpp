#pragma once

#include <vector>

#include "convert/mask.hpp"
#include "foretick/io/scene.hpp"
#include "foretick/v1/command.pb.h"

namespace foretick::io::detail {

using CommandMessages = google::protobuf::RepeatedPtrField<v1::Command>;

/// A spawn may name any of `kinds`. Errors' fields start with `commands[N]`.
[[nodiscard]] std::vector<Command> from_message(const CommandMessages& messages, const Kinds& kinds,
                                                MaskReader& masks);

[[nodiscard]] v1::Command to_message(const Command& command);

}  // namespace foretick::io::detail
