#include "draw/render.hpp"

#include <cairo-svg.h>

#include <memory>

#include "draw/painter.hpp"

namespace foretick::server {
namespace {

void check_cairo(cairo_status_t status) {
  if (status != CAIRO_STATUS_SUCCESS) {
    throw Error(ErrorCode::io_failure, "drawing", cairo_status_to_string(status));
  }
}

cairo_status_t append_bytes(void* bytes, const unsigned char* data, unsigned length) noexcept {
  try {
    static_cast<std::string*>(bytes)->append(reinterpret_cast<const char*>(data), length);
    return CAIRO_STATUS_SUCCESS;
  } catch (const std::bad_alloc&) {
    return CAIRO_STATUS_NO_MEMORY;
  }
}

cairo_surface_t* create_surface(const Framing& framing, ImageFormat format, std::string& bytes) {
  if (format == ImageFormat::png) {
    return cairo_image_surface_create(CAIRO_FORMAT_RGB24, framing.width(), framing.height());
  }
  cairo_surface_t* surface =
      cairo_svg_surface_create_for_stream(append_bytes, &bytes, framing.width(), framing.height());
  cairo_svg_surface_set_document_unit(surface, CAIRO_SVG_UNIT_PX);
  return surface;
}

}  // namespace

std::string render_picture(const Picture& picture, const Framing& framing, ImageFormat format) {
  std::string bytes;
  const std::unique_ptr<cairo_surface_t, void (*)(cairo_surface_t*)> surface(
      create_surface(framing, format, bytes), cairo_surface_destroy);
  const std::unique_ptr<cairo_t, void (*)(cairo_t*)> context(cairo_create(surface.get()),
                                                             cairo_destroy);
  paint_picture(context.get(), picture, framing);
  check_cairo(cairo_status(context.get()));

  if (format == ImageFormat::png) {
    check_cairo(cairo_surface_write_to_png_stream(surface.get(), append_bytes, &bytes));
  }
  cairo_surface_finish(surface.get());
  check_cairo(cairo_surface_status(surface.get()));
  return bytes;
}

}  // namespace foretick::server
