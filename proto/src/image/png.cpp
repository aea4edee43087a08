#include "foretick/io/png.hpp"

#include <png.h>

#include <array>
#include <csetjmp>
#include <cstdio>
#include <cstring>
#include <new>
#include <vector>

#include "foretick/wire/whole_file.hpp"
#include "foretick/wire/wording.hpp"
#include "image/png_size.hpp"

namespace foretick::io {
namespace {

constexpr std::string_view signature = "\211PNG\r\n\032\n";
constexpr std::size_t channels = 4;  // Each row arrives as RGBA.

// libpng's state, reading from memory.
class Decoder {
 public:
  explicit Decoder(std::string_view bytes)
      : unread_(checked(bytes)),
        png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, this, fail, ignore)),
        info_(png_create_info_struct(png_)) {
    if (info_ == nullptr) {
      png_destroy_read_struct(&png_, nullptr, nullptr);
      throw std::bad_alloc();
    }
    png_set_read_fn(png_, this, read);
  }

  Decoder(const Decoder&) = delete;
  Decoder& operator=(const Decoder&) = delete;
  ~Decoder() { png_destroy_read_struct(&png_, &info_, nullptr); }

  // libpng fails by jumping out of `work`, which must therefore hold nothing with a destructor.
  void call(const auto& work) {
    if (setjmp(png_jmpbuf(png_)) != 0) {
      refuse("", std::string("is a damaged PNG: ") + failure_.data());
    }
    work(png_, info_);
  }

 private:
  static std::string_view checked(std::string_view bytes) {
    if (!bytes.starts_with(signature)) {
      refuse("", "is not a PNG image");
    }
    return bytes;
  }

  static void read(png_structp png, png_bytep target, std::size_t count) {
    std::string_view& unread = static_cast<Decoder*>(png_get_io_ptr(png))->unread_;
    if (count > unread.size()) {
      png_error(png, "it is cut short");
    }
    std::memcpy(target, unread.data(), count);
    unread.remove_prefix(count);
  }

  static void fail(png_structp png, png_const_charp message) {
    auto& failure = static_cast<Decoder*>(png_get_error_ptr(png))->failure_;
    std::snprintf(failure.data(), failure.size(), "%s", message);
    png_longjmp(png, 1);
  }

  static void ignore(png_structp /*png*/, png_const_charp /*warning*/) {}

  std::string_view unread_;
  std::array<char, 200> failure_{};
  png_structp png_;
  png_infop info_;
};

struct Header {
  std::size_t width = 0;
  std::size_t height = 0;
  bool has_alpha = false;
  bool interlaced = false;
};

Header read_header(Decoder& decoder) {
  Header header;
  decoder.call([&](png_structp png, png_infop info) {
    // Text and colour profiles say nothing of the shape, and may inflate to any size.
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
    // Or a damaged tRNS chunk would be dropped in silence.
    png_set_crc_action(png, PNG_CRC_ERROR_QUIT, PNG_CRC_ERROR_QUIT);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_read_info(png, info);

    header = {.width = png_get_image_width(png, info),
              .height = png_get_image_height(png, info),
              .has_alpha = (png_get_color_type(png, info) & PNG_COLOR_MASK_ALPHA) != 0 ||
                           png_get_valid(png, info, PNG_INFO_tRNS) != 0,
              .interlaced = png_get_interlace_type(png, info) != PNG_INTERLACE_NONE};
  });
  return header;
}

void check_size(const Header& header, std::size_t max_pixels) {
  if (header.width > Bitmap::max_side || header.height > Bitmap::max_side ||
      header.width * header.height > max_pixels) {
    throw Error(ErrorCode::limit_exceeded, "",
                "is " + std::to_string(header.width) + " by " + std::to_string(header.height) +
                    " pixels; the limits are " + std::to_string(Bitmap::max_side) + " a side and " +
                    std::to_string(max_pixels) + " in all");
  }
}

bool is_solid(const png_byte* pixel, bool has_alpha) {
  const int brightness = 299 * pixel[0] + 587 * pixel[1] + 114 * pixel[2];
  return has_alpha ? pixel[3] >= 128 : 2 * brightness < 255 * 1000;
}

// The pixels of one pass over an image.
struct Lattice {
  std::size_t first_column = 0;
  std::size_t first_row = 0;
  std::size_t column_step = 1;
  std::size_t row_step = 1;
};

std::vector<Lattice> passes_of(const Header& header) {
  if (!header.interlaced) {
    return {Lattice{}};
  }

  // Adam7. A file leaves out each pass that has no pixels.
  std::vector<Lattice> passes{{0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8}, {2, 0, 4, 4},
                              {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}};
  std::erase_if(passes, [&](const Lattice& pass) { return pass.first_column >= header.width; });
  return passes;
}

// Holds one row in colour at a time, so the memory used is a bit for each pixel.
Bitmap read_pixels(Decoder& decoder, const Header& header) {
  decoder.call([](png_structp png, png_infop info) {
    png_set_expand(png);
    png_set_strip_16(png);
    png_set_gray_to_rgb(png);
    png_set_filler(png, 0xFF, PNG_FILLER_AFTER);
    png_read_update_info(png, info);
  });

  const std::size_t stride = (header.width + 7) / 8;
  std::vector<std::uint8_t> packed(stride * header.height);
  std::vector<png_byte> colours(header.width * channels);
  for (const Lattice& pass : passes_of(header)) {
    for (std::size_t row = pass.first_row; row < header.height; row += pass.row_step) {
      decoder.call([&](png_structp png, png_infop) { png_read_row(png, colours.data(), nullptr); });

      const png_byte* pixel = colours.data();
      for (std::size_t column = pass.first_column; column < header.width;
           column += pass.column_step, pixel += channels) {
        if (is_solid(pixel, header.has_alpha)) {
          packed[row * stride + column / 8] |= static_cast<std::uint8_t>(1U << (column % 8));
        }
      }
    }
  }

  decoder.call([](png_structp png, png_infop) { png_read_end(png, nullptr); });
  return Bitmap::from_packed(header.width, header.height, packed);
}

}  // namespace

Vec2 detail::png_size(std::string_view bytes) {
  Decoder decoder(bytes);
  const Header header = read_header(decoder);
  return {static_cast<double>(header.width), static_cast<double>(header.height)};
}

Bitmap decode_png(std::string_view bytes, std::size_t max_pixels) {
  Decoder decoder(bytes);
  const Header header = read_header(decoder);
  check_size(header, max_pixels);
  return read_pixels(decoder, header);
}

Bitmap load_png(const std::filesystem::path& file, std::size_t max_pixels) {
  return within_file(file, [&] { return decode_png(read_file(file), max_pixels); });
}

}  // namespace foretick::io
