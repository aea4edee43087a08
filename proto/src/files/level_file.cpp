#include "convert/entity.hpp"
#include "foretick/io/level.hpp"
#include "foretick/wire/json_line.hpp"
#include "foretick/wire/whole_file.hpp"
#include "json/lenient_writer.hpp"
#include "json/scalar.hpp"

namespace foretick::io {
namespace {

// A list with each item on a line of its own.
std::string lines_of(const auto& items, const auto& text_of) {
  std::string text = "[";
  for (const auto& item : items) {
    text.append(&item == items.data() ? "\n  " : ",\n  ").append(text_of(item));
  }
  return text + "\n]";
}

void write_property(JsonLineWriter& json, const PropertyValue& value) {
  if (const auto* text = std::get_if<std::string>(&value)) {
    json.text(*text);
  } else if (const auto* number = std::get_if<double>(&value)) {
    json.raw(detail::describe(*number));
  } else {
    json.Bool(std::get<bool>(value));
  }
}

// An object, whose first members say what the annotation belongs to.
std::string annotated(const Annotation& annotation, const auto& write_owner) {
  JsonLine line;
  JsonLineWriter json(line);
  json.StartObject();
  write_owner(json);
  json.text("class");
  json.text(annotation.class_name);

  json.text("properties");
  json.StartObject();
  for (const auto& [name, value] : annotation.properties) {
    json.text(name);
    write_property(json, value);
  }
  json.EndObject();
  json.EndObject();
  return std::move(line.text);
}

std::string annotated_layer(const LevelLayer& layer) {
  return annotated(layer.annotation, [&](JsonLineWriter& json) {
    json.text("path");
    json.text(layer.path);
  });
}

std::string annotated_entity(const Annotation& annotation, EntityId id, const EntitySpec& entity) {
  return annotated(annotation, [&](JsonLineWriter& json) {
    json.text("id");
    json.Uint64(id);
    json.text("name");
    json.text(entity.name);
    json.text("user_data");
    json.Uint64(entity.user_data);
    json.text("position");
    json.StartArray();
    json.raw(detail::describe(entity.position.x));
    json.raw(detail::describe(entity.position.y));
    json.EndArray();
  });
}

}  // namespace

std::string scene_text(const Level& level) {
  const v1::Entity defaults = detail::to_message(EntitySpec{});

  return R"({"entities": )" +
         lines_of(level.entities,
                  [&](const EntitySpec& entity) {
                    return detail::write_json(detail::to_message(entity), defaults);
                  }) +
         "}\n";
}

void save_scene(const Level& level, const std::filesystem::path& file) {
  within_file(file, [&] { replace_file(file, scene_text(level)); });
}

std::string annotations_text(const Level& level) {
  std::vector<std::size_t> marked;
  for (std::size_t index = 0; index < level.annotations.size(); ++index) {
    if (level.annotations[index] != Annotation{}) {
      marked.push_back(index);
    }
  }

  const std::string map = annotated(level.annotation, [](JsonLineWriter& /*json*/) {});
  const std::string layers = lines_of(level.layers, annotated_layer);
  const std::string entities = lines_of(marked, [&](std::size_t index) {
    return annotated_entity(level.annotations[index], index + 1, level.entities.at(index));
  });
  return "{\"map\": " + map + ",\n\"layers\": " + layers + ",\n\"entities\": " + entities + "}\n";
}

void save_annotations(const Level& level, const std::filesystem::path& file) {
  within_file(file, [&] { replace_file(file, annotations_text(level)); });
}

}  // namespace foretick::io
