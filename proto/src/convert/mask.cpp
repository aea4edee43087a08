#include "convert/mask.hpp"

#include <algorithm>

#include "convert/shape.hpp"
#include "foretick/wire/whole_file.hpp"
#include "foretick/wire/wording.hpp"

namespace foretick::io::detail {
namespace {

// A bitmap takes each byte for a pixel, so a wider character would shift the rest of its row.
std::string checked_row(const std::string& row) {
  if (std::ranges::any_of(row, [](unsigned char byte) { return byte >= 0x80U; })) {
    refuse("", R"(must be ASCII, such as "#" for solid and "." for clear)");
  }
  return row;
}

}  // namespace

Mask MaskReader::read(const v1::Mask& message) {
  Mask mask{.bitmap = read_pixels(message)};
  if (message.has_pixel_size()) {
    mask.pixel_size = message.pixel_size();
  }
  if (message.has_origin()) {
    mask.origin = from_message(message.origin());
  }
  return mask;
}

Bitmap MaskReader::read_pixels(const v1::Mask& message) {
  const bool given[] = {message.has_image(), !message.rows().empty(), message.has_packed()};
  if (std::ranges::count(given, true) != 1) {
    refuse("", R"(needs exactly one of "image", "rows" and "packed")");
  }

  if (message.has_image()) {
    return within_place("image", [&] { return open(message.image()); });
  }
  if (message.has_packed()) {
    return within("packed", [&] { return unpack(message.packed()); });
  }
  return Bitmap::from_text(convert_each("rows", message.rows(), checked_row));
}

Bitmap MaskReader::open(const std::string& name) {
  if (!files_.folder) {
    refuse("", R"(no file may be named here; give the pixels as "rows" or "packed")");
  }

  const std::filesystem::path file = referred_file(*files_.folder, name);
  Bitmap& bitmap = opened_[identity_of(file)];
  if (bitmap.width() == 0) {
    bitmap = load_png(file, files_.max_pixels);
    pixels_opened_ += bitmap.width() * bitmap.height();
  }
  if (pixels_opened_ > files_.max_pixels) {
    throw Error(ErrorCode::limit_exceeded, utf8_name_of(file),
                "takes the scene's images past the limit of " + std::to_string(files_.max_pixels) +
                    " pixels in all");
  }
  return bitmap;
}

Bitmap MaskReader::unpack(const v1::PackedPixels& message) {
  const std::string& rows = message.rows();
  Bitmap& bitmap = unpacked_[{message.width(), message.height(), rows}];
  if (bitmap.width() == 0) {
    bitmap = Bitmap::from_packed(message.width(), message.height(),
                                 {reinterpret_cast<const std::uint8_t*>(rows.data()), rows.size()});
  }
  return bitmap;
}

v1::Mask to_message(const Mask& mask) {
  v1::Mask message;
  const std::vector<std::uint8_t> rows = mask.bitmap.packed();
  v1::PackedPixels& packed = *message.mutable_packed();
  packed.set_width(static_cast<std::uint32_t>(mask.bitmap.width()));
  packed.set_height(static_cast<std::uint32_t>(mask.bitmap.height()));
  packed.mutable_rows()->assign(rows.begin(), rows.end());

  message.set_pixel_size(mask.pixel_size);
  if (mask.origin) {
    *message.mutable_origin() = to_message(*mask.origin);
  }
  return message;
}

}  // namespace foretick::io::detail
