// All that needs foretick::io: scenes, snapshots, images and plug-ins.

#include "foretick/io/plugin.hpp"
#include "foretick/io/png.hpp"
#include "foretick/io/scene.hpp"
#include "foretick/io/snapshot.hpp"
#include "outputs.hpp"
#include "reading.hpp"

using namespace foretick;
using namespace foretick::c;

namespace {

std::filesystem::path read_path(const char* path) {
  const std::string text = required_text("path", path);
  return std::u8string(text.begin(), text.end());
}

std::string_view read_content(const void* content, std::size_t size) {
  return {items_of("content", static_cast<const char*>(content), size).data(), size};
}

ft_world* make_world(io::Scene scene) {
  auto kinds = std::make_shared<SceneKinds>();
  for (auto& [name, kind] : scene.kinds) {
    kinds->emplace(name, std::move(kind.entity));
  }
  return make_handle<WorldObject>(std::move(scene.world), std::move(kinds));
}

}  // namespace

ft_status ft_load_scene(const char* path, const ft_options* options, ft_world** world) {
  return guarded([&] {
    ft_world*& made = required("world", world);
    made = make_world(io::load_scene(read_path(path), read_optional<Options>("options", options)));
  });
}

ft_status ft_parse_scene(const void* content, size_t size, const ft_options* options,
                         ft_world** world) {
  return guarded([&] {
    ft_world*& made = required("world", world);
    made = make_world(
        io::parse_scene(read_content(content, size), read_optional<Options>("options", options)));
  });
}

ft_status ft_world_kind(const ft_world* world, const char* name, const ft_entity** entity) {
  return guarded([&] {
    const Use<const WorldObject> object("world", world);
    const ft_entity*& answer = required("entity", entity);
    const std::string kind = required_text("name", name);
    if (!object->kinds || !object->kinds->contains(kind)) {
      throw Error(ErrorCode::not_found, "name", "the world's scene has no kind \"" + kind + '"');
    }
    answer = make_answer(object->kinds->at(kind));
  });
}

ft_status ft_decode_png(const void* content, size_t size, ft_bitmap** bitmap) {
  return guarded([&] {
    ft_bitmap*& made = required("bitmap", bitmap);
    made = make_handle<BitmapObject>(io::decode_png(read_content(content, size)));
  });
}

ft_status ft_save_snapshot(const ft_view* view, ft_time at, const char* path) {
  return guarded([&] {
    const Reading reading(view, at);
    const std::filesystem::path file = read_path(path);
    io::save_snapshot(reading.outlook().snapshot(reading.time()), file);
  });
}

ft_status ft_encode_snapshot(const ft_view* view, ft_time at, const ft_file** file) {
  return guarded([&] {
    const Reading reading(view, at);
    const ft_file*& answer = required("file", file);
    answer = make_answer(&ft_file::content,
                         io::encode_snapshot(reading.outlook().snapshot(reading.time())));
  });
}

ft_status ft_rules_load_plugin(ft_rules* rules, const char* path) {
  return guarded([&] {
    const Use<RulesObject> object("rules", rules);
    object->behaviors.add(io::load_plugin(read_path(path)).registry());
  });
}
