#pragma once

#include <filesystem>

#include "foretick/error.hpp"
#include "foretick/export.hpp"
#include "foretick/plugin.hpp"

namespace foretick::io {

/// Loads a game's rules from a plug-in, which stays loaded for as long as the process lives. Only
/// on Linux. The plug-in calls the engine that holds this function, so a program that links that
/// statically must export its symbols, as with `-rdynamic`.
///
/// Throws `Error`, whose field is the file. One that was built for another engine is refused before
/// any of its code runs.
[[nodiscard]] FORETICK_API GameRules load_plugin(const std::filesystem::path& file);

}  // namespace foretick::io
