#pragma once

// The files of a data folder.

#include <filesystem>
#include <functional>

namespace foretick::server {

[[nodiscard]] std::filesystem::path database_file(const std::filesystem::path& folder);
[[nodiscard]] std::filesystem::path wal_file(const std::filesystem::path& folder);
[[nodiscard]] std::filesystem::path manifest_file(const std::filesystem::path& folder);
[[nodiscard]] std::filesystem::path player_secret_file(const std::filesystem::path& folder);

/// Whether the folder has a database. Throws Error{damaged_data} if it must once have had one that
/// is now missing or empty: SQLite would take that for a new one, and delete its WAL.
[[nodiscard]] bool has_database(const std::filesystem::path& folder, bool lists_worlds);

/// A new folder inside `folder`, for a copy of damaged files.
[[nodiscard]] std::filesystem::path make_damage_folder(const std::filesystem::path& folder);

/// Has `write` make a draft, which takes the file's name once it is durable. Throws `Error`.
void make_whole_file(const std::filesystem::path& file,
                     const std::function<void(const std::filesystem::path&)>& write);

/// Makes a file, or the names in a folder, durable. False if that failed.
bool sync_path(const std::filesystem::path& path);

}  // namespace foretick::server
