#include "store/data_folder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "foretick/wire/wording.hpp"
#include "output/log.hpp"
#include "store/files.hpp"
#include "store/survey.hpp"

namespace foretick::server {
namespace {

/// Each keeps a copy of the file, and holds up all writes while it runs.
constexpr std::chrono::minutes between_rebuilds(1);

constexpr std::size_t most_purged_listings = 256;

/// Has `copy` fill a new folder, which goes again if that fails. Both outcomes are logged.
bool set_aside(const std::filesystem::path& folder, const char* outcome, const auto& copy) {
  const std::string file = database_file(folder).string();
  std::filesystem::path aside;
  try {
    aside = make_damage_folder(folder);
    copy(aside);
    log_error(fmt::format("{} is damaged{}; it is kept as it was found in {}", file, outcome,
                          aside.string()));
    return true;
  } catch (const std::exception& error) {
    log_error(fmt::format("{} is damaged, and could not be copied: {}", file, error.what()));
    std::error_code ignored;
    remove_all(aside, ignored);
    return false;
  }
}

}  // namespace

DataFolder::DataFolder(const std::filesystem::path& folder)
    : folder_(folder), lock_(folder), manifest_(manifest_file(folder)) {
  const bool is_there = has_database(folder, !manifest_.listings().empty());
  io::within_place(database_file(folder), [&] {
    if (!is_there) {
      create_database(database_file(folder));
      log_event(LogLevel::info, "started a new data folder", {{"folder", folder.string()}});
    }
    open();
    try {
      database_->probe();
    } catch (const StoreError& error) {
      if (error.fault() == Fault::read_only) {
        throw Error(ErrorCode::io_failure, "", "is read-only, so no change could be stored");
      }
      probe();
    }
  });
  manifest_.sync();
  sync_path(folder);
}

void DataFolder::open() {
  const Catalog catalog = database_.emplace(database_file(folder_)).catalog();
  Survey survey = survey_of(catalog, manifest_.listings());
  if (survey.found_new_damage) {
    keep_copy_of_damage();
  }

  found_ = std::move(survey.worlds);
  memory_limits_ = database_->memory_limits();
  for (const auto& [key, listing] : survey.listings) {
    manifest_.set(listing);
    last_key_ = std::max(last_key_, key);
    if (listing.standing == Standing::deleted && catalog.worlds.contains(key)) {
      log_warning(fmt::format("world {} was deleted, and what is left of it will now be removed",
                              io::in_quotes(listing.name)));
      unpurged_.insert(key);
    } else if (listing.standing == Standing::deleted) {
      purged_.push_back(key);
    }
  }
}

// The next commit will overwrite whatever SQLite has dropped from the WAL.
void DataFolder::keep_copy_of_damage() {
  log_warning("the data folder is damaged, so its files are being copied before anything changes");
  database_.reset();  // To close another descriptor of its file would release its locks.
  set_aside(folder_, "", [&](const std::filesystem::path& aside) {
    for (const auto file : {database_file, wal_file, manifest_file}) {
      if (exists(file(folder_))) {
        copy_file(file(folder_), file(aside));
      }
    }
  });
  database_.emplace(database_file(folder_));
}

DataFolder::~DataFolder() { forget_purged(); }

StoredLog DataFolder::read(const StoredWorld& world) const {
  if (!world.damage.empty()) {
    throw Error(ErrorCode::damaged_data, "", world.damage);
  }
  const std::scoped_lock lock(database_mutex_);
  return database_->read(world.key);
}

std::vector<bool> DataFolder::commit(std::span<const Write* const> writes) {
  const std::scoped_lock lock(database_mutex_);
  try {
    for (const Write* write : writes) {
      prepare_for(*write);
    }
    return commit_or_mend(writes);
  } catch (const StoreError& error) {
    if (error.fault() != Fault::locked) {
      is_in_doubt_ = is_in_doubt_ || error.fault() == Fault::unsynced;
      probe();
    }
    throw StoreError(error.fault(), refusal_text(error.what(), is_in_doubt_));
  }
}

void DataFolder::prepare_for(const Write& write) {
  if (const auto* add = std::get_if<AddWorld>(&write.change)) {
    purge(add->name);
  } else if (std::holds_alternative<RemoveWorld>(write.change)) {
    unpurged_.insert(write.world);
  }
}

std::vector<bool> DataFolder::commit_or_mend(std::span<const Write* const> writes) {
  std::vector<bool> made;
  try {
    made = database_->commit(writes);
  } catch (const StoreError& error) {
    const bool is_mended = (error.fault() == Fault::unwritten && database_->fold_wal()) ||
                           (error.fault() == Fault::damaged && rebuild());
    if (!is_mended) {
      throw;
    }
    made = database_->commit(writes);
  }

  for (std::size_t i = 0; i < writes.size(); ++i) {
    if (made[i]) {
      note_made(*writes[i]);
    }
  }
  return made;
}

void DataFolder::note_made(const Write& write) {
  if (const auto* record = std::get_if<AddRecord>(&write.change)) {
    manifest_.note_record(write.world, record->number, record->memory_bytes);
  } else if (const auto* add = std::get_if<AddWorld>(&write.change)) {
    manifest_.set({write.world, add->name, 0, add->memory_bytes});
  } else if (std::holds_alternative<RemoveWorld>(write.change)) {
    unpurged_.erase(write.world);
    purged_.push_back(write.world);
  }
}

bool DataFolder::rebuild() {
  const auto now = std::chrono::steady_clock::now();
  if (now < next_rebuild_) {
    return false;
  }
  next_rebuild_ = now + between_rebuilds;

  std::map<WorldKey, WorldRow> worlds;
  for (const auto& [key, listing] : manifest_.listings()) {
    if (listing.standing != Standing::deleted) {
      worlds[key] = {listing.name, listing.last_record};
    }
  }
  const bool is_rebuilt =
      set_aside(folder_, ", and has been rebuilt from what could be read",
                [&](const auto& aside) { database_->rebuild(worlds, database_file(aside)); });
  rebuilds_ += is_rebuilt ? 1 : 0;
  return is_rebuilt;
}

void DataFolder::probe() {
  for (const bool is_last_try : {false, true}) {
    try {
      database_->probe();
      is_in_doubt_ = false;
      return set_trouble("");
    } catch (const StoreError& error) {
      if (error.fault() == Fault::locked) {
        return;
      }
      if (is_last_try || error.fault() != Fault::unwritten || !database_->fold_wal()) {
        return set_trouble(fmt::format("the data folder takes no writes: {}", error.what()));
      }
    }
  }
}

void DataFolder::set_trouble(const std::string& trouble) {
  std::unique_lock lock(trouble_mutex_);
  const bool was_troubled = !std::exchange(trouble_, trouble).empty();
  lock.unlock();

  if (was_troubled && trouble.empty()) {
    log_note("the data folder takes writes again");
  } else if (!was_troubled && !trouble.empty()) {
    log_error(trouble);
  }
}

std::string DataFolder::trouble() const {
  const std::scoped_lock lock(trouble_mutex_);
  return trouble_;
}

void DataFolder::keep_up() {
  const std::scoped_lock lock(database_mutex_);
  if (!trouble().empty()) {
    probe();
  }
  if (purged_.size() > most_purged_listings) {
    forget_purged();
  }
  manifest_.sync();
  try {
    purge("");
  } catch (const StoreError&) {
    probe();
  }
}

/// Removes the rows of deleted worlds: those of that name, or all if it is empty.
void DataFolder::purge(const std::string& name) {
  if (unpurged_.empty()) {
    return;
  }
  Listings listings = manifest_.listings();
  for (const WorldKey world : std::set(unpurged_)) {
    if (name.empty() || listings[world].name == name) {
      const Write removal{world, RemoveWorld{}};
      commit_or_mend(std::array{&removal});
    }
  }
}

void DataFolder::forget_purged() {
  if (!purged_.empty() && database_->fold_wal()) {
    for (const WorldKey world : std::exchange(purged_, {})) {
      manifest_.forget(world);
    }
  }
}

}  // namespace foretick::server
