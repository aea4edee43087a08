#include "store/backup.hpp"

#include "foretick/wire/wording.hpp"
#include "store/database.hpp"
#include "store/files.hpp"
#include "store/folder_lock.hpp"
#include "store/manifest.hpp"

namespace foretick::server {

void back_up(const std::filesystem::path& folder, const std::filesystem::path& copy) {
  // Read first, so that it is not ahead of the copy. It keeps what is lost from passing for whole.
  const Listings before = Manifest::read(manifest_file(folder));
  if (!has_database(folder, !before.empty())) {
    throw Error(ErrorCode::not_found, folder.string(), "is not a data folder");
  }
  const FolderLock lock(copy);
  for (const auto file : {database_file, wal_file, manifest_file}) {
    if (exists(file(copy))) {
      throw Error(ErrorCode::already_exists, file(copy).string(),
                  "exists already; back up into a new folder");
    }
  }
  if (exists(player_secret_file(folder))) {
    make_whole_file(player_secret_file(copy), [&](const std::filesystem::path& draft) {
      copy_file(player_secret_file(folder), draft);
    });
  }
  io::within_place(database_file(folder),
                   [&] { copy_database(database_file(folder), database_file(copy)); });

  // A world that has been deleted meanwhile may be in the copy or not, and either is right.
  const Listings after = Manifest::read(manifest_file(folder));
  Manifest manifest(manifest_file(copy));
  for (const auto& [key, listing] : before) {
    if (listing.standing == Standing::deleted ||
        (after.contains(key) && after.at(key).standing == listing.standing)) {
      manifest.set(listing);
    }
  }
  sync_path(copy);
}

}  // namespace foretick::server
