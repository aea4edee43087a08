#include "service/worlds/world_rules.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "foretick/wire/wording.hpp"
#include "service/status.hpp"

namespace foretick::server {
namespace {

WorldRules rules_from(std::vector<Plugin> plugins) {
  std::ranges::sort(plugins, {}, [](const Plugin& plugin) { return plugin.rules.name; });
  WorldRules rules{.behaviors = behaviors_of(plugins)};
  rules.message.set_simulation_revision(simulation_revision);
  for (const Plugin& plugin : plugins) {
    v1::Plugin& message = *rules.message.add_plugins();
    message.set_name(plugin.rules.name);
    message.set_version(plugin.rules.version);
    message.set_digest(plugin.digest);
  }
  return rules;
}

const Plugin& plugin_asked_for(const v1::Plugin& asked, std::span<const Plugin> loaded) {
  const std::string name = io::in_quotes(asked.name());
  const Plugin* plugin = find_plugin(loaded, asked.name());
  if (plugin == nullptr) {
    throw CallError(Code::failed_precondition, "rules: the server has no plug-in called " + name);
  }
  if (!asked.version().empty() && asked.version() != plugin->rules.version) {
    throw CallError(Code::failed_precondition,
                    fmt::format("rules: the server has version {} of {}, not {}",
                                plugin->rules.version, name, io::in_quotes(asked.version())));
  }
  return *plugin;
}

std::string change_between(const v1::Plugin& stored, const Plugin* loaded) {
  const std::string before =
      fmt::format("it ran under the plug-in {}, version {} (SHA-256 {:.12})",
                  io::in_quotes(stored.name()), stored.version(), stored.digest());
  return loaded == nullptr ? before + ", which is not loaded"
                           : fmt::format("{}, and the one that is loaded is version {} ({:.12})",
                                         before, loaded->rules.version, loaded->digest);
}

}  // namespace

WorldRules rules_for_new_world(const v1::Rules* asked, const RuleOptions& options) {
  if (asked == nullptr) {
    return rules_from(options.plugins);
  }
  std::vector<Plugin> chosen;
  for (const v1::Plugin& wanted : asked->plugins()) {
    const Plugin& plugin = plugin_asked_for(wanted, options.plugins);
    if (find_plugin(chosen, wanted.name()) == nullptr) {
      chosen.push_back(plugin);
    }
  }
  return rules_from(std::move(chosen));
}

WorldRules rules_for_stored_world(const v1::Rules& stored, const RuleOptions& options) {
  std::vector<Plugin> chosen;
  std::string changes;
  for (const v1::Plugin& wanted : stored.plugins()) {
    const Plugin* plugin = find_plugin(options.plugins, wanted.name());
    if (plugin != nullptr) {
      chosen.push_back(*plugin);
    }
    if (plugin != nullptr && plugin->digest == wanted.digest()) {
      continue;
    }

    const std::string change = change_between(wanted, plugin);
    if (std::ranges::count(options.accepted, wanted.name()) == 0) {
      throw CallError(
          Code::failed_precondition,
          fmt::format("{}; give --plugin the file that it ran under, or go on {} by "
                      "--accept-rules {}",
                      change, plugin != nullptr ? "under the new rules" : "without its behaviours",
                      wanted.name()));
    }
    changes += (changes.empty() ? "" : "; ") + change;
  }

  WorldRules rules = rules_from(std::move(chosen));
  rules.accepted_changes = std::move(changes);
  return rules;
}

}  // namespace foretick::server
