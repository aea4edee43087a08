#include "tiled/references.hpp"

#include <array>

#include "foretick/wire/encoding.hpp"
#include "foretick/wire/whole_file.hpp"
#include "foretick/wire/wording.hpp"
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

const Object& ReferenceReader::open_template(const fs::path& file, bool follow_gid) {
  const std::pair key(identity_of(file), follow_gid);
  if (const auto found = template_files_.find(key); found != template_files_.end()) {
    return found->second;
  }

  Object object;
  warnings_.within(utf8_name_of(file), [&] {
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

Vec2 read_size(const Element& element, Vec2 otherwise) {
  return {without_noise(element.number("width", otherwise.x)),
          without_noise(element.number("height", otherwise.y))};
}

std::string read_name(const Element& element) {
  const std::string_view name = element.text("name");
  if (name.size() > max_name_bytes || !is_utf8(name)) {
    refuse("name", "must be UTF-8 text of at most " + std::to_string(max_name_bytes) + " bytes");
  }
  return std::string(name);
}

}  // namespace foretick::io::tiled
