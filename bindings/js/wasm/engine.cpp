// The additions to the engine's module: a game's rules, and JavaScript's callbacks.

#include <vector>

#include "additions.h"
#include "foretick/plugin.hpp"
#include "foretick/rules.hpp"
#include "imports.hpp"
#include "status.hpp"

/// See plugin_entry.hpp.
extern "C" __attribute__((weak)) void foretick_plugin(foretick::GameRules& into);

namespace {

using foretick::c::guarded;

struct CompiledRules {
  CompiledRules() {
    if (foretick_plugin != nullptr) {
      foretick_plugin(rules);
    }
    behaviors = rules.registry();
    for (const auto& entry : rules.behaviors) {
      names.push_back(entry.first.c_str());
    }
  }

  foretick::GameRules rules;
  foretick::BehaviorRegistry behaviors;
  std::vector<const char*> names;
};

const CompiledRules& compiled() {
  static const CompiledRules only;
  return only;
}

void* as_user(std::uint32_t callback) {
  return reinterpret_cast<void*>(callback);  // NOLINT(performance-no-int-to-ptr)
}

ft_stop_function stop_function(std::uint32_t callback) {
  return callback != 0 ? foretick::js::stop : nullptr;
}

}  // namespace

ft_status ft_js_compiled_rules(ft_js_game_rules* rules) {
  return guarded([&] {
    if (foretick_plugin != nullptr) {
      const CompiledRules& own = compiled();
      *rules = {
          own.rules.name.c_str(), own.rules.version.c_str(), {own.names.data(), own.names.size()}};
    }
  });
}

ft_status ft_js_rules_create(ft_rules** rules) {
  ft_status status = ft_rules_create(rules);
  if (status == FT_OK && foretick_plugin != nullptr) {
    status = foretick::add_to_rules(*rules, compiled().behaviors);
    if (status != FT_OK) {
      ft_free(*rules);
    }
  }
  return status;
}

ft_status ft_js_rules_add(ft_rules* rules, const char* name, std::uint32_t callback) {
  const auto behave = [](ft_context* context, void* user) {
    return foretick::js::behave(user, context);
  };
  return ft_rules_add(rules, name, behave, as_user(callback));
}

ft_status ft_js_stop_world(ft_world* world, std::uint32_t callback) {
  return ft_world_set_stop_check(world, stop_function(callback), as_user(callback));
}

ft_status ft_js_stop_timeline(ft_timeline* timeline, std::uint32_t callback) {
  return ft_timeline_set_stop_check(timeline, stop_function(callback), as_user(callback));
}

ft_status ft_js_spawned_id(std::uint32_t source, std::uint64_t sequence, ft_id* id) {
  *id = ft_spawned_id(source, sequence);
  return FT_OK;
}
