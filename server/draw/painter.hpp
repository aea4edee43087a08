#pragma once

#include <cairo.h>

#include "draw/framing.hpp"

namespace foretick::server {

void paint_picture(cairo_t* context, const Picture& picture, const Framing& framing);

}  // namespace foretick::server
