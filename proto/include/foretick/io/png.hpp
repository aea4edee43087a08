#pragma once

// A pixel is solid if its alpha is at least half or, in an image with neither an alpha channel nor
// a tRNS chunk, if it is darker than half. Each function throws `Error`.

#include <cstddef>
#include <filesystem>
#include <string_view>

#include "foretick/bitmap.hpp"
#include "foretick/error.hpp"
#include "foretick/export.hpp"

namespace foretick::io {

inline constexpr std::size_t default_max_pixels = std::size_t{16'384} * 16'384;

/// Reads a PNG of any colour type and depth. One of over `max_pixels`, or with a side over
/// `Bitmap::max_side`, gets Error{limit_exceeded} before anything is inflated.
[[nodiscard]] FORETICK_API Bitmap decode_png(std::string_view bytes,
                                             std::size_t max_pixels = default_max_pixels);

/// The same for a file. Errors' fields name it.
[[nodiscard]] FORETICK_API Bitmap load_png(const std::filesystem::path& file,
                                           std::size_t max_pixels = default_max_pixels);

}  // namespace foretick::io
