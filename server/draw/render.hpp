#pragma once

#include <string>

#include "draw/framing.hpp"

namespace foretick::server {

enum class ImageFormat { svg, png };

/// The bytes of an image file. Throws Error{io_failure} if cairo fails.
[[nodiscard]] std::string render_picture(const Picture& picture, const Framing& framing,
                                         ImageFormat format);

}  // namespace foretick::server
