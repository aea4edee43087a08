#pragma once

#include <string_view>

#include "foretick/types.hpp"

namespace foretick::io::detail {

/// The width and height of a PNG image, of which only the header is read. Throws `Error`.
[[nodiscard]] Vec2 png_size(std::string_view bytes);

}  // namespace foretick::io::detail
