#include "plugins/plugin.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "foretick/io/plugin.hpp"
#include "foretick/wire/whole_file.hpp"
#include "output/sha256.hpp"
#include "output/text.hpp"

namespace foretick::server {
namespace {

using io::in_quotes;

static_assert(std::string_view(PluginStamp().release.data()) == FORETICK_VERSION,
              "PluginStamp::release must follow the project's version");

}  // namespace

std::vector<Plugin> load_plugins(std::span<const std::filesystem::path> files) {
  std::vector<Plugin> plugins;
  for (const std::filesystem::path& file : files) {
    GameRules rules = io::load_plugin(file);
    io::within_file(file, [&] {
      Plugin plugin{std::move(rules), sha256_text(io::read_file(file))};
      check_plain_name("name", plugin.rules.name);
      check_plain_name("version", plugin.rules.version);
      if (find_plugin(plugins, plugin.rules.name) != nullptr) {
        io::refuse("name", "another plug-in is called " + in_quotes(plugin.rules.name));
      }
      plugins.push_back(std::move(plugin));
    });
  }
  return plugins;
}

const Plugin* find_plugin(std::span<const Plugin> plugins, const std::string& name) {
  const auto found = std::ranges::find_if(
      plugins, [&](const Plugin& plugin) { return plugin.rules.name == name; });
  return found != plugins.end() ? &*found : nullptr;
}

BehaviorRegistry behaviors_of(std::span<const Plugin> plugins) {
  BehaviorRegistry behaviors;
  std::map<std::string, std::string> owners;
  for (const Plugin& plugin : plugins) {
    for (const auto& [name, function] : plugin.rules.behaviors) {
      if (const auto [owner, is_new] = owners.emplace(name, plugin.rules.name); !is_new) {
        io::refuse(
            "",
            fmt::format("the plug-ins {} and {} both have a behaviour called {}, so a world "
                        "can have only one of them",
                        in_quotes(owner->second), in_quotes(plugin.rules.name), in_quotes(name)));
      }
    }
    behaviors.add(plugin.rules.registry());
  }
  return behaviors;
}

}  // namespace foretick::server
