#pragma once

#include "foretick/snapshot.hpp"
#include "foretick/v1/snapshot.pb.h"

namespace foretick::io::detail {

[[nodiscard]] Snapshot from_message(const v1::Snapshot& message);
[[nodiscard]] v1::Snapshot to_message(const Snapshot& snapshot);

}  // namespace foretick::io::detail
