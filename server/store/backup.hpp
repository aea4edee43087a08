#pragma once

#include <filesystem>

namespace foretick::server {

/// Makes `copy` a data folder that holds one moment of `folder`, whose server may be running.
/// Throws `Error`, and never overwrites a database.
void back_up(const std::filesystem::path& folder, const std::filesystem::path& copy);

}  // namespace foretick::server
