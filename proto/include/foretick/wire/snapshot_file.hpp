#pragma once

#include <string_view>

#include "foretick/settings.hpp"

namespace foretick::io {

/// Throws Error{limit_exceeded} for a snapshot of too many entities or joints, without decoding
/// any, and Error{damaged_data} if its header or checksum is wrong.
void check_snapshot_counts(std::string_view snapshot, const Limits& limits);

}  // namespace foretick::io
