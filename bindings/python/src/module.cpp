// foretick._core, which is private to the package. `_core.pyi` gives its types.

#include "context.hpp"
#include "foretick/io/plugin.hpp"
#include "foretick/io/scene.hpp"
#include "foretick/io/snapshot.hpp"
#include "interpreter.hpp"
#include "simulation.hpp"
#include "space.hpp"
#include "stop_flag.hpp"

namespace foretick::python {
namespace {

Held new_world(const Settings& settings, const Options& options) {
  return hold_new(World(settings, options));
}

Held restore(const Bytes& snapshot, const Options& options) {
  return hold_new(World::restore(io::decode_snapshot(snapshot.content), options));
}

Held load_scene(const Bytes& file, const Options& options) {
  return hold_new(io::load_scene(file.content, options).world);
}

Held parse_scene(const Bytes& scene, const Options& options, const std::optional<Bytes>& images) {
  io::ImageFiles files;
  if (images) {
    files.folder = images->content;
  }
  return hold_new(io::parse_scene(scene.content, options, files).world);
}

Bitmap load_png(const Bytes& file) { return io::load_png(file.content); }

auto load_plugin(const Bytes& file) {
  const auto rules = std::make_shared<GameRules>(io::load_plugin(file.content));
  std::vector<std::string> behaviors;
  behaviors.reserve(rules->behaviors.size());
  for (const auto& [name, function] : rules->behaviors) {
    behaviors.push_back(name);
  }
  return std::tuple(rules, rules->name, rules->version, behaviors);
}

void bind_simulation(nb::module_& module) {
  const nb::class_<Bookmark> bookmark(module, "Bookmark");
  const nb::class_<Simulation> type(module, "Simulation");
  bind_reads(type);
  bind_predictions(type);
  bind_world(type);
  bind_timeline(type);
  bind_stop_flag(module, type);
}

void bind_functions(nb::module_& module) {
  const nb::class_<GameRules> rules(module, "Rules");
  add_function(module, "new_world", new_world);
  add_function(module, "restore", restore, {"snapshot"});
  add_function(module, "load_scene", load_scene);
  add_function(module, "parse_scene", parse_scene, {"scene"});
  add_function(module, "load_png", load_png);
  add_function(module, "load_plugin", load_plugin);

  add_function(module, "trace", trace, {"mask", "tolerance"});
  add_function(module, "spawned_id", spawned_id, {"source", "sequence"});
  add_function(module, "direction_of", direction_of, {"angle"});
  add_function(module, "angle_of", angle_of, {"vector"});
}

}  // namespace
}  // namespace foretick::python

NB_MODULE(_core, module) {
  using namespace foretick::python;

  nb::set_leak_warnings(false);  // What is imported from the package is kept for good.
  watch_interpreter();

  module.attr("release") = foretick::PluginStamp().release.data();
  module.attr("simulation_revision") = foretick::simulation_revision;
  module.attr("record_layouts") = record_layouts();

  bind_simulation(module);
  bind_space(module);
  bind_context(module);
  bind_functions(module);
}
