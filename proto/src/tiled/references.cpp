#include "tiled/references.hpp"

#include <algorithm>
#include <array>

#include "foretick/wire/encoding.hpp"
#include "foretick/wire/whole_file.hpp"
#include "foretick/wire/wording.hpp"
#include "image/png_size.hpp"
#include "tiled/outline.hpp"

namespace foretick::io::tiled {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_name_bytes = 1024;

constexpr std::array<std::pair<std::string_view, Outline>, 6> outline_tags{
    {{"ellipse", Outline::ellipse},
     {"capsule", Outline::capsule},
     {"polygon", Outline::polygon},
     {"polyline", Outline::polyline},
     {"point", Outline::point},
     {"text", Outline::text}}};

Vec2 read_size(const Element& element, Vec2 otherwise) {
  return {without_noise(element.number("width", otherwise.x)),
          without_noise(element.number("height", otherwise.y))};
}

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

std::vector<Vec2> read_points(std::string_view list) {
  std::vector<Vec2> points;
  for (std::string_view x = take_word(list); !x.empty(); x = take_word(list)) {
    points.push_back({parse_number(x), parse_number(take_word(list))});
  }
  return points;
}

// `object` with what the element gives.
Object overlay(Object object, const Element& element, const Tilesets* tilesets) {
  if (element.has("name")) {
    object.name = read_name(element);
  }
  object.position = {element.number("x"), element.number("y")};
  object.size = read_size(element, object.size);
  object.degrees = element.number("rotation", object.degrees);

  for (const auto& [tag, outline] : outline_tags) {
    if (const Element* child = element.child(tag)) {
      object.outline = outline;
      object.points = std::make_shared<const std::vector<Vec2>>(
          within("points", [&] { return read_points(child->text("points")); }));
    }
  }

  const Gid gid{static_cast<std::uint32_t>(element.whole("gid", 0, UINT32_MAX))};
  if (gid.number() != 0 && tilesets != nullptr) {
    object.outline = Outline::tile;
    object.tile = find_tile(*tilesets, gid);
  }
  return object;
}

}  // namespace

fs::path ReferenceReader::file_in(const Element& element, const char* attribute,
                                  const fs::path& folder) const {
  return within_place(attribute, [&] {
    return referred_file(folder, std::string(element.text(attribute)), root_);
  });
}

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

std::vector<Object> ReferenceReader::read_objects(const Element& group, const fs::path& folder,
                                                  const Tilesets* tilesets) {
  std::vector<Object> objects;
  for (const Element& element : group.children) {
    if (element.tag != "object") {
      continue;
    }
    const auto id = static_cast<std::uint64_t>(element.whole("id", 0, UINT32_MAX));
    warnings_.within(place_of(id, std::string(element.text("name"))), [&] {
      Object object = element.has("template")
                          ? open_template(file_in(element, "template", folder), tilesets != nullptr)
                          : Object{};
      object.id = id;
      objects.push_back(read_object(std::move(object), element, tilesets));
    });
  }
  return objects;
}

Object ReferenceReader::read_object(Object base, const Element& element, const Tilesets* tilesets) {
  base.markup = markups_.overlaid(base.markup, markups_.read(element, warnings_));
  return overlay(std::move(base), element, tilesets);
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

  const std::optional<Vec2> grid = isometric_cell(element, tileset.plain.size);
  for (const Element& tile : element.children) {
    if (tile.tag == "tile") {
      const auto id = static_cast<std::uint32_t>(tile.whole("id", 0, UINT32_MAX));
      warnings_.within("tile " + std::to_string(id),
                       [&] { tileset.tiles[id] = read_tile(tile, folder, tileset.plain, grid); });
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
    warnings_.within(file.string(), [&] {
      const Element root = read_document(file, "tileset");
      if (!root.has("tilewidth")) {
        refuse("", R"(has no "tilewidth", so it is not a Tiled tileset)");
      }
      tileset = read_tileset(root, file.parent_path());
    });
  }
  return tileset;
}

Tile ReferenceReader::read_tile(const Element& element, const fs::path& folder, const Tile& plain,
                                std::optional<Vec2> isometric_grid) {
  // In a collection each tile has an image, and may be only a part of it.
  const Element* image = element.child("image");
  const bool is_whole_image = image != nullptr && !(element.has("width") && element.has("height"));
  const Vec2 size =
      read_size(element, is_whole_image ? image_size(*image, folder, plain.size) : plain.size);

  const Element* group = element.child("objectgroup");
  std::vector<Object> shapes =
      group != nullptr ? read_objects(*group, folder, nullptr) : std::vector<Object>{};
  std::erase_if(shapes, is_marker);
  if (isometric_grid) {
    for (Object& shape : shapes) {
      shape = from_isometric(shape, *isometric_grid, size.y);
    }
  }

  const Markup markup =
      markups_.overlaid(plain.groups.front().markup, markups_.read(element, warnings_));
  return {size, grouped(std::move(shapes), markup)};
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

// The image is opened only if its size is not written. Maps often travel without their images.
Vec2 ReferenceReader::image_size(const Element& image, const fs::path& folder, Vec2 usual_size) {
  if (const Vec2 written = read_size(image, {}); written.x > 0 && written.y > 0) {
    return written;
  }

  try {
    const fs::path file = file_in(image, "source", folder);
    const auto [known, is_new] = image_sizes_.try_emplace(identity_of(file), usual_size);
    if (is_new) {
      known->second =
          within_file(file, [&] { return detail::png_size(read_file(file, max_document_size)); });
    }
    return known->second;
  } catch (const Error& error) {
    warnings_.add(std::string("its image has no size written, and is taken to be as large as "
                              "the tileset's tiles: ") +
                  error.what());
    return read_size(image, usual_size);
  }
}

const Object& ReferenceReader::open_template(const fs::path& file, bool follow_gid) {
  const std::pair key(identity_of(file), follow_gid);
  if (const auto found = template_files_.find(key); found != template_files_.end()) {
    return found->second;
  }

  Object object;
  warnings_.within(file.string(), [&] {
    const Element root = read_document(file, "template");
    const Element* element = root.child("object");
    if (element == nullptr) {
      refuse("", "has no object, so it is not a Tiled template");
    }
    const Tilesets tilesets = follow_gid ? read_tilesets(root, file.parent_path()) : Tilesets{};
    object = read_object({.from_template = true}, *element, follow_gid ? &tilesets : nullptr);
  });
  return template_files_.emplace(key, std::move(object)).first->second;
}

std::string read_name(const Element& element) {
  const std::string_view name = element.text("name");
  if (name.size() > max_name_bytes || !is_utf8(name)) {
    refuse("name", "must be UTF-8 text of at most " + std::to_string(max_name_bytes) + " bytes");
  }
  return std::string(name);
}

}  // namespace foretick::io::tiled
