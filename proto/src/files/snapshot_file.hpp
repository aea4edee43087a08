#pragma once

#include <cstddef>
#include <string_view>

namespace foretick::io::detail {

/// Throws Error{limit_exceeded} for a snapshot of too many entities, without decoding any, and
/// Error{damaged_data} if its header or checksum is wrong.
void check_entity_count(std::string_view snapshot, std::size_t max_entities);

}  // namespace foretick::io::detail
