#pragma once

// Conversions between messages and the engine's structs. `from_message` throws
// Error{invalid_argument} for what a struct cannot hold, and leaves ranges to the engine. Errors'
// fields are relative to the argument.

#include "convert/mask.hpp"
#include "foretick/shape.hpp"
#include "foretick/v1/shape.pb.h"

namespace foretick::io::detail {

[[nodiscard]] Vec2 from_message(const v1::Vec2& message);
[[nodiscard]] v1::Vec2 to_message(Vec2 vector);

[[nodiscard]] Shape from_message(const v1::Shape& message, MaskReader& masks);
[[nodiscard]] v1::Shape to_message(const Shape& shape);

}  // namespace foretick::io::detail
