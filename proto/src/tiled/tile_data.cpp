#include "tiled/tile_data.hpp"

#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <algorithm>
#include <limits>
#include <new>
#include <utility>

#include "foretick/wire/encoding.hpp"
#include "foretick/wire/wording.hpp"

namespace foretick::io::tiled {
namespace {

constexpr std::int64_t max_side = 1'000'000'000;  // Twice this fits a cell's coordinates.
constexpr std::size_t gid_size = 4;

[[noreturn]] void refuse_count(const std::string& found, std::size_t expected) {
  refuse("",
         "holds " + found + " tiles, but its width and height make " + std::to_string(expected));
}

[[noreturn]] void refuse_inflated(std::size_t size) {
  refuse_count("more than " + std::to_string(size / gid_size), size / gid_size);
}

// Reads zlib and gzip streams alike. Gives at most `size` bytes.
std::string inflate_zlib(std::string packed, std::size_t size) {
  if (size >= std::numeric_limits<uInt>::max()) {
    refuse_excess(std::numeric_limits<uInt>::max() / gid_size, "cells in one block");
  }

  std::string bytes(size + 1, '\0');  // One more, to tell too long from cut short.
  z_stream stream{};
  stream.next_in = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_in = static_cast<uInt>(packed.size());
  stream.next_out = reinterpret_cast<Bytef*>(bytes.data());
  stream.avail_out = static_cast<uInt>(bytes.size());

  constexpr int either_header = 32;
  if (inflateInit2(&stream, MAX_WBITS + either_header) != Z_OK) {
    throw std::bad_alloc();
  }
  const int status = inflate(&stream, Z_FINISH);
  const char* const cause = stream.msg != nullptr ? stream.msg : "it is cut short";
  bytes.resize(stream.total_out);
  inflateEnd(&stream);

  if (bytes.size() > size) {
    refuse_inflated(size);
  }
  if (status != Z_STREAM_END) {
    refuse("", std::string("cannot be inflated: ") + cause);
  }
  return bytes;
}

std::string inflate_zstd(const std::string& packed, std::size_t size) {
  std::string bytes(size, '\0');
  const std::size_t result = ZSTD_decompress(bytes.data(), size, packed.data(), packed.size());
  if (ZSTD_getErrorCode(result) == ZSTD_error_dstSize_tooSmall) {
    refuse_inflated(size);
  }
  if (ZSTD_isError(result) != 0) {
    refuse("", "cannot be inflated: " + lower_case(ZSTD_getErrorName(result)));
  }
  bytes.resize(result);
  return bytes;
}

std::vector<Gid> decode_base64(std::string text, std::string_view compression, std::size_t count) {
  std::erase_if(text, [](unsigned char letter) { return letter <= ' '; });
  std::optional<std::string> bytes = from_base64(text);
  if (!bytes) {
    refuse("", "is not base64");
  }

  if (compression == "zlib" || compression == "gzip") {
    bytes = inflate_zlib(std::move(*bytes), count * gid_size);
  } else if (compression == "zstd") {
    bytes = inflate_zstd(*bytes, count * gid_size);
  } else if (!compression.empty()) {
    refuse("compression", "expected gzip, zlib or zstd, not " + in_quotes(compression));
  }
  if (bytes->size() % gid_size != 0) {
    refuse("", "holds " + std::to_string(bytes->size()) + " bytes, but each tile takes 4");
  }

  std::vector<Gid> gids(bytes->size() / gid_size);
  for (std::size_t at = 0; at < bytes->size(); ++at) {
    const std::uint32_t byte = static_cast<unsigned char>((*bytes)[at]);
    gids[at / gid_size].bits |= byte << (8 * (at % gid_size));
  }
  return gids;
}

std::vector<Gid> decode_csv(std::string_view text) {
  std::vector<Gid> gids;
  for (std::string_view word = take_word(text); !word.empty(); word = take_word(text)) {
    gids.push_back({static_cast<std::uint32_t>(parse_whole(word, 0, UINT32_MAX))});
  }
  return gids;
}

std::vector<Gid> decode_elements(const Element& block) {
  std::vector<Gid> gids;
  for (const Element& tile : block.children) {
    if (tile.tag == "tile") {
      gids.push_back({static_cast<std::uint32_t>(tile.whole("gid", 0, UINT32_MAX))});
    }
  }
  return gids;
}

std::vector<Gid> decode(const Element& block, const Element& data, std::size_t count) {
  const std::string_view encoding = data.text("encoding");
  if (encoding == "base64") {
    return decode_base64(block.content, data.text("compression"), count);
  }
  if (encoding == "csv") {
    return decode_csv(block.content);
  }
  if (!encoding.empty()) {
    refuse("encoding", "expected csv or base64, not " + in_quotes(encoding));
  }
  return decode_elements(block);
}

}  // namespace

std::vector<Cell> CellReader::read(const Element& layer, bool is_infinite) {
  std::vector<Cell> cells;
  const Element* data = layer.child("data");
  if (data == nullptr) {
    refuse("data", "is missing");
  }

  if (data->child("chunk") == nullptr) {
    // An infinite map's empty layer has a size, but no chunks.
    std::string_view content = data->content;
    if (!is_infinite || !take_word(content).empty() || !data->children.empty()) {
      within_place("data", [&] { read_block(layer, *data, *data, cells); });
    }
    return cells;
  }

  for (const Element& chunk : data->children) {
    if (chunk.tag == "chunk") {
      const std::string place =
          "chunk at " + shortened(chunk.text("x")) + ", " + shortened(chunk.text("y"));
      within_place(place, [&] { read_block(chunk, chunk, *data, cells); });
    }
  }

  const auto place = [](const Cell& cell) { return std::pair(cell.row, cell.column); };
  std::ranges::stable_sort(cells, {}, place);
  cells.erase(std::ranges::unique(cells, {}, place).begin(), cells.end());
  return cells;
}

// `area` gives the place and size, `block` the tiles, and `data` their encoding.
void CellReader::read_block(const Element& area, const Element& block, const Element& data,
                            std::vector<Cell>& cells) {
  const std::int64_t left = area.whole("x", -max_side, max_side);
  const std::int64_t top = area.whole("y", -max_side, max_side);
  const std::int64_t width = area.whole("width", 1, max_side);
  const auto count = static_cast<std::size_t>(width * area.whole("height", 1, max_side));
  if (count > max_cells_ - count_) {
    refuse_excess(max_cells_, "cells in a map");
  }
  count_ += count;

  const std::vector<Gid> gids = decode(block, data, count);
  if (gids.size() != count) {
    refuse_count(std::to_string(gids.size()), count);
  }

  std::int64_t index = 0;
  for (const Gid gid : gids) {
    if (gid.number() != 0) {
      cells.push_back({static_cast<std::int32_t>(left + index % width),
                       static_cast<std::int32_t>(top + index / width), gid});
    }
    ++index;
  }
}

}  // namespace foretick::io::tiled
