#include "store/files.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include "foretick/error.hpp"

namespace foretick::server {
namespace {

std::uintmax_t size_or_zero(const std::filesystem::path& file) {
  std::error_code error;
  const std::uintmax_t size = file_size(file, error);
  return error ? 0 : size;
}

}  // namespace

std::filesystem::path database_file(const std::filesystem::path& folder) {
  return folder / "worlds.sqlite";
}

std::filesystem::path wal_file(const std::filesystem::path& folder) {
  return folder / "worlds.sqlite-wal";
}

std::filesystem::path manifest_file(const std::filesystem::path& folder) {
  return folder / "worlds.sqlite-manifest";
}

std::filesystem::path player_secret_file(const std::filesystem::path& folder) {
  return folder / "player-secret";
}

bool has_database(const std::filesystem::path& folder, bool lists_worlds) {
  constexpr std::uintmax_t smallest_page = 512;
  const std::filesystem::path file = database_file(folder);
  std::error_code error;
  const bool is_there = exists(file, error);
  if (is_there ? size_or_zero(file) >= smallest_page
               : !lists_worlds && size_or_zero(wal_file(folder)) == 0) {
    return is_there;
  }
  throw Error(ErrorCode::damaged_data, file.string(),
              fmt::format("{}, and nothing has been touched; restore a backup, or remove "
                          "worlds.sqlite* to start with no worlds",
                          is_there ? "has been cut short" : "is missing from its other files"));
}

std::filesystem::path make_damage_folder(const std::filesystem::path& folder) {
  for (int number = 1;; ++number) {
    std::filesystem::path aside = folder / fmt::format("damaged-{}", number);
    if (!exists(aside) && create_directory(aside)) {
      return aside;
    }
  }
}

void make_whole_file(const std::filesystem::path& file,
                     const std::function<void(const std::filesystem::path&)>& write) {
  const std::filesystem::path draft = file.string() + ".new";
  unlink(draft.c_str());
  try {
    write(draft);
    if (!sync_path(draft) || rename(draft.c_str(), file.c_str()) != 0 ||
        !sync_path(file.parent_path())) {
      throw Error(ErrorCode::io_failure, "",
                  "cannot be written: " + std::generic_category().message(errno));
    }
  } catch (...) {
    unlink(draft.c_str());
    throw;
  }
}

bool sync_path(const std::filesystem::path& path) {
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) {
    return false;
  }
  const bool is_synced = fsync(descriptor) == 0 || errno == EINVAL;  // Some systems have no way.
  close(descriptor);
  return is_synced;
}

}  // namespace foretick::server
