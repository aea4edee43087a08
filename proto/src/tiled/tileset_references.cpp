// The part of `ReferenceReader` that reads tilesets.

#include "foretick/wire/whole_file.hpp"
#include "foretick/wire/wording.hpp"
#include "image/png_size.hpp"
#include "tiled/outline.hpp"
#include "tiled/references.hpp"

namespace foretick::io::tiled {
namespace {

namespace fs = std::filesystem;

// Qt's name for a file inside the program.
bool is_built_in(std::string_view source) {
  return source.starts_with(":/") || source.starts_with("qrc:/");
}

// The grid that a tileset's collision shapes are drawn on, if it is isometric.
std::optional<Vec2> isometric_cell(const Element& tileset, Vec2 tile_size) {
  const Element* grid = tileset.child("grid");
  if (grid == nullptr || grid->text("orientation") != "isometric") {
    return std::nullopt;
  }
  const Vec2 cell = within("grid", [&] { return read_size(*grid, tile_size); });
  if (cell.x <= 0 || cell.y <= 0) {
    refuse("grid", "needs a width and a height above 0");
  }
  return cell;
}

// From a word such as "topleft", "bottom" or "center".
Vec2 read_anchor(std::string_view alignment) {
  if (alignment.empty() || alignment == "unspecified") {
    return Tileset{}.anchor;
  }

  const auto share = [](bool at_start, bool at_end) { return at_start ? 0 : at_end ? 1 : 0.5; };
  const Vec2 anchor{share(alignment.ends_with("left"), alignment.ends_with("right")),
                    share(alignment.starts_with("top"), alignment.starts_with("bottom"))};
  if (anchor == Vec2{0.5, 0.5} && alignment != "center") {
    refuse("objectalignment", "unknown value " + in_quotes(alignment));
  }
  return anchor;
}

}  // namespace

Tilesets ReferenceReader::read_tilesets(const Element& parent, const fs::path& folder) {
  Tilesets tilesets;
  for (const Element& element : parent.children) {
    if (element.tag != "tileset") {
      continue;
    }
    warnings_.within("tileset", [&] {
      const auto first =
          static_cast<std::uint32_t>(element.whole("firstgid", 1, Gid{~0U}.number()));
      if (!element.has("source")) {
        tilesets[first] = read_tileset(element, folder);
      } else if (is_built_in(element.text("source"))) {
        tilesets[first] = keep({.is_built_in = true});
      } else {
        tilesets[first] = open_tileset(file_in(element, "source", folder));
      }
    });
  }
  return tilesets;
}

const Tileset* ReferenceReader::read_tileset(const Element& element, const fs::path& folder) {
  Tileset tileset{.plain = {.size = {element.number("tilewidth"), element.number("tileheight")},
                            .groups = {{.markup = markups_.read(element, warnings_)}}},
                  .anchor = read_anchor(element.text("objectalignment")),
                  .fits_grid = element.text("tilerendersize") == "grid",
                  .keeps_aspect = element.text("fillmode") == "preserve-aspect-fit"};
  if (const Element* offset = element.child("tileoffset")) {
    tileset.offset = {offset->number("x"), offset->number("y")};
  }

  tileset.isometric_cell = isometric_cell(element, tileset.plain.size);

  for (const Element& tile : element.children) {
    if (tile.tag == "tile") {
      const auto id = static_cast<std::uint32_t>(tile.whole("id", 0, UINT32_MAX));
      warnings_.within("tile " + std::to_string(id),
                       [&] { tileset.tiles[id] = read_tile(tile, folder, tileset.plain); });
    }
  }
  return keep(std::move(tileset));
}

const Tileset* ReferenceReader::keep(Tileset tileset) {
  return tilesets_.emplace_back(std::make_unique<const Tileset>(std::move(tileset))).get();
}

const Tileset* ReferenceReader::open_tileset(const fs::path& file) {
  const Tileset*& tileset = tileset_files_[identity_of(file)];
  if (tileset == nullptr) {
    warnings_.within(utf8_name_of(file), [&] {
      const Element root = read_document(file, "tileset");
      if (!root.has("tilewidth")) {
        refuse("", R"(has no "tilewidth", so it is not a Tiled tileset)");
      }
      tileset = read_tileset(root, file.parent_path());
    });
  }
  return tileset;
}

Tile ReferenceReader::read_tile(const Element& element, const fs::path& folder, const Tile& plain) {
  // In a collection each tile has an image, and may be only a part of it.
  Tile tile{.size = plain.size};
  const Element* image = element.child("image");
  if (image != nullptr && !(element.has("width") && element.has("height"))) {
    const Vec2 written = read_size(*image, {});
    try {
      tile.size = written.x > 0 && written.y > 0 ? written : image_size(*image, folder);
    } catch (const Error& error) {
      tile.size = read_size(*image, plain.size);
      tile.size_fault = error.what();  // Maps often travel without their images.
    }
  }
  tile.size = read_size(element, tile.size);

  const Element* group = element.child("objectgroup");
  std::vector<Object> shapes =
      group != nullptr ? read_objects(*group, folder, nullptr) : std::vector<Object>{};
  std::erase_if(shapes, is_marker);

  const Markup markup =
      markups_.overlaid(plain.groups.front().markup, markups_.read(element, warnings_));
  tile.groups = grouped(std::move(shapes), markup);
  return tile;
}

std::vector<ShapeGroup> ReferenceReader::grouped(std::vector<Object> shapes,
                                                 const Markup& tile_markup) {
  if (shapes.empty()) {
    return {{.markup = tile_markup}};
  }

  std::vector<ShapeGroup> groups;
  std::map<Markup, std::size_t> indices;
  for (Object& shape : shapes) {
    const auto [index, is_new] = indices.try_emplace(shape.markup, groups.size());
    if (is_new) {
      groups.push_back({.markup = markups_.overlaid(tile_markup, shape.markup)});
    }
    groups[index->second].shapes.push_back(std::move(shape));
  }
  return groups;
}

Vec2 ReferenceReader::image_size(const Element& image, const fs::path& folder) {
  const fs::path file = file_in(image, "source", folder);
  const auto [known, is_new] = image_sizes_.try_emplace(identity_of(file));
  if (is_new) {
    try {
      known->second =
          within_file(file, [&] { return detail::png_size(read_file(file, max_document_size)); });
    } catch (const Error& error) {
      known->second = error;
    }
  }

  if (const auto* error = std::get_if<Error>(&known->second)) {
    throw Error(*error);
  }
  return std::get<Vec2>(known->second);
}

}  // namespace foretick::io::tiled
