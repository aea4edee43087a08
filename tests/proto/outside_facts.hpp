#pragma once

// Files from other projects are no part of this one. Tests use them if they lie beside it.

#include <nlohmann/json.hpp>

#include <filesystem>
#include <fstream>
#include <string>

namespace foretick::test {

inline std::filesystem::path outside_folder(const std::string& name) {
  return std::filesystem::path(FORETICK_SOURCE_DIR).parent_path() / "shared" / "outside" / name;
}

/// What is known of each file in the folder, by the file's name.
inline nlohmann::json facts_in(const std::filesystem::path& folder) {
  return nlohmann::json::parse(std::ifstream(folder / "facts.json"));
}

}  // namespace foretick::test
