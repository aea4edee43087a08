#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "foretick/plugin.hpp"

namespace foretick::server {

/// A game's rules, loaded for as long as the process lives.
struct Plugin {
  GameRules rules{};
  std::string digest{};  ///< The SHA-256 of its file, in hexadecimal.
};

/// Throws `Error`, whose field is the file at fault, unless each is a plug-in for this very engine
/// and has a name of its own.
[[nodiscard]] std::vector<Plugin> load_plugins(std::span<const std::filesystem::path> files);

/// Null if none has that name.
[[nodiscard]] const Plugin* find_plugin(std::span<const Plugin> plugins, const std::string& name);

/// Throws Error{invalid_argument} if two have a behaviour of the same name.
[[nodiscard]] BehaviorRegistry behaviors_of(std::span<const Plugin> plugins);

}  // namespace foretick::server
