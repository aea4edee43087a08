#include "plugins/plugin.hpp"

#include <dlfcn.h>
#include <fmt/core.h>

#include <algorithm>

#include "foretick/wire/whole_file.hpp"
#include "output/sha256.hpp"
#include "output/text.hpp"
#include "plugins/plugin_file.hpp"

namespace foretick::server {
namespace {

using io::in_quotes;

GameRules rules_in(const std::filesystem::path& file) {
  // An absolute path, or the linker would search the system's folders for a bare name.
  void* library = dlopen(std::filesystem::absolute(file).c_str(), RTLD_NOW | RTLD_LOCAL);
  void* entry = library != nullptr ? dlsym(library, "foretick_plugin") : nullptr;
  if (entry == nullptr) {
    io::refuse("", fmt::format("cannot be loaded: {}", dlerror()));
  }

  GameRules rules;
  try {
    reinterpret_cast<void (*)(GameRules&)>(entry)(rules);
  } catch (const std::exception& error) {
    io::refuse("", fmt::format("failed to give its rules: {}", error.what()));
  }
  return rules;
}

Plugin load_plugin(const std::filesystem::path& file) {
  const std::string bytes = io::read_file(file);
  check_plugin_file(bytes);

  Plugin plugin{rules_in(file), sha256_text(bytes)};
  check_plain_name("name", plugin.rules.name);
  check_plain_name("version", plugin.rules.version);
  for (const auto& [name, function] : plugin.rules.behaviors) {
    if (!function) {
      io::refuse("behaviors", in_quotes(name) + " has no function");
    }
  }
  return plugin;
}

}  // namespace

std::vector<Plugin> load_plugins(std::span<const std::filesystem::path> files) {
  std::vector<Plugin> plugins;
  for (const std::filesystem::path& file : files) {
    io::within_file(file, [&] {
      Plugin plugin = load_plugin(file);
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
