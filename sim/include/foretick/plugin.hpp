#pragma once

// A game's rules, written once: its client links them, and the `foretick` program loads them.

#include <array>
#include <cstdint>
#include <map>
#include <string>

#include "foretick/behavior_context.hpp"
#include "foretick/behavior_registry.hpp"
#include "foretick/snapshot.hpp"

namespace foretick {

/// A game's custom behaviours, under the name and version that servers and clients compare.
struct GameRules {
  /// Each is 1 to 64 ASCII letters, digits, dots, hyphens and underscores.
  std::string name{};
  std::string version{};

  std::map<std::string, BehaviorFunction> behaviors{};

  /// For `Options::behaviors`.
  [[nodiscard]] BehaviorRegistry registry() const {
    BehaviorRegistry all;
    for (const auto& [behavior, function] : behaviors) {
      all.add(behavior, function);
    }
    return all;
  }
};

/// What a plug-in was compiled against. The program finds it in the file by its mark, and so runs
/// none of the code of one that does not fit. Every release keeps this layout.
struct PluginStamp {
  std::array<char, 16> mark{"\177\1ForetickStamp"};
  std::array<char, 16> release{"0.2.0"};
  std::uint32_t revision = simulation_revision;

  /// Differs with another standard library, or with its debugging mode.
  std::uint32_t type_sizes = sizeof(EntitySpec) + sizeof(EntityState) + sizeof(Collision) +
                             sizeof(Command) + sizeof(GameRules);
};

}  // namespace foretick

#if defined(__FAST_MATH__) || defined(_M_FP_FAST)
#define FORETICK_MATH_IS_EXACT false
#else
#define FORETICK_MATH_IS_EXACT true
#endif

/// Makes a source file a plug-in. It stands outside any namespace, and names a function that
/// returns the `GameRules`. The symbols are weak, so a client can link the rules of several games.
/// Only Linux loads plug-ins; elsewhere this checks the function and the compiler's flags.
#if defined(__linux__)
#define FORETICK_PLUGIN(rules)                                                                    \
  extern "C" FORETICK_API __attribute__((weak))                                                   \
  const foretick::PluginStamp foretick_plugin_stamp = {};                                         \
  extern "C" FORETICK_API __attribute__((weak)) void foretick_plugin(foretick::GameRules& into) { \
    into = (rules)();                                                                             \
  }                                                                                               \
  static_assert(FORETICK_MATH_IS_EXACT, "rules must not be compiled with -ffast-math")
#else
#define FORETICK_PLUGIN(rules)                                                                  \
  [[maybe_unused]] static void foretick_plugin(foretick::GameRules& into) { into = (rules)(); } \
  static_assert(FORETICK_MATH_IS_EXACT, "rules must not be compiled with -ffast-math")
#endif
