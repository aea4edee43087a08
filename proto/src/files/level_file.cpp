#include "convert/entity.hpp"
#include "foretick/io/level.hpp"
#include "foretick/wire/whole_file.hpp"
#include "json/lenient_writer.hpp"

namespace foretick::io {

std::string scene_text(const Level& level) {
  const v1::Entity defaults = detail::to_message(EntitySpec{});

  std::string text = R"({"entities": [)";
  for (const EntitySpec& entity : level.entities) {
    text += &entity == level.entities.data() ? "\n  " : ",\n  ";
    text += detail::write_json(detail::to_message(entity), defaults);
  }
  return text + "\n]}\n";
}

void save_scene(const Level& level, const std::filesystem::path& file) {
  within_file(file, [&] { replace_file(file, scene_text(level)); });
}

}  // namespace foretick::io
