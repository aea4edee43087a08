#pragma once

// Writes PNG files from the format's definition, without libpng.

#include <zlib.h>

#include <cstdint>
#include <string>
#include <vector>

namespace foretick::test {

enum class Colours : char { grey = 0, rgb = 2, palette = 3, grey_alpha = 4, rgba = 6 };

struct Png {
  std::uint32_t width = 1;
  std::uint32_t height = 1;
  Colours colours = Colours::grey;
  char depth = 8;
  bool interlaced = false;
  std::string chunks{};                         ///< Those between the header and the pixels.
  std::vector<std::vector<std::uint8_t>> rows;  ///< Unfiltered; if interlaced, pass after pass.
};

inline std::string big_endian(std::uint64_t number) {
  return {static_cast<char>(number >> 24U), static_cast<char>(number >> 16U),
          static_cast<char>(number >> 8U), static_cast<char>(number)};
}

inline std::string chunk(const std::string& type, const std::string& data) {
  const std::string body = type + data;
  return big_endian(data.size()) + body +
         big_endian(crc32_z(0, reinterpret_cast<const Bytef*>(body.data()), body.size()));
}

inline std::string encode(const Png& png) {
  std::vector<Bytef> filtered;
  for (const auto& row : png.rows) {
    filtered.push_back(0);
    filtered.insert(filtered.end(), row.begin(), row.end());
  }
  uLongf size = compressBound(filtered.size());
  std::string packed(size, '\0');
  compress(reinterpret_cast<Bytef*>(packed.data()), &size, filtered.data(), filtered.size());

  const std::string format{png.depth, static_cast<char>(png.colours), 0, 0,
                           static_cast<char>(png.interlaced)};
  return "\211PNG\r\n\032\n" +
         chunk("IHDR", big_endian(png.width) + big_endian(png.height) + format) + png.chunks +
         chunk("IDAT", packed.substr(0, size)) + chunk("IEND", "");
}

}  // namespace foretick::test
