#pragma once

#include <filesystem>
#include <map>
#include <mutex>

#include "store/writes.hpp"

namespace foretick::server {

enum class Standing : char {
  live = '+',
  lost = '?',     ///< The database lacks some of it, and a copy of the files has been kept.
  deleted = '-',  ///< Whatever the database still holds of it.
};

/// What has been acknowledged of one world.
struct Listing {
  WorldKey key = 0;
  std::string name{};  ///< 1 to 64 bytes, without spaces.
  std::int64_t last_record = 0;
  std::size_t memory_bytes = 0;
  Standing standing = Standing::live;

  friend bool operator==(const Listing&, const Listing&) = default;
};

using Listings = std::map<WorldKey, Listing>;

/// A second witness to what the database holds, since SQLite takes a damaged WAL for one that a
/// crash cut short, and drops its later commits in silence. Safe from many threads.
///
/// It has a line of fixed size for each world, which is written in place after a commit and before
/// the reply. So it is never ahead of a sound database, and needs no sync of its own to be right.
/// A line takes no new room when it changes, so a world can be deleted on a full disk.
class Manifest {
 public:
  /// Makes the file if it is missing, and blanks and logs lines that are damaged.
  /// Throws Error{io_failure} if it cannot be opened for writing.
  explicit Manifest(const std::filesystem::path& file);
  ~Manifest();

  Manifest(const Manifest&) = delete;
  Manifest& operator=(const Manifest&) = delete;

  /// Its sound lines, without changing it. None if it is missing.
  [[nodiscard]] static Listings read(const std::filesystem::path& file);

  [[nodiscard]] Listings listings() const;

  // A write that fails only leaves a line behind the database, as a crash may.
  void set(const Listing& listing);
  void note_record(WorldKey world, std::int64_t number, std::size_t memory_bytes);
  void forget(WorldKey world);
  void sync();

  /// Durably, or it throws Error{io_failure}.
  void mark_deleted(WorldKey world);

 private:
  struct Line {
    Listing listing;
    std::size_t place = 0;
  };

  bool write(std::size_t place, const std::string& text);

  int descriptor_;
  mutable std::mutex mutex_;
  std::map<WorldKey, Line> lines_;
  std::vector<std::size_t> blank_places_;
  bool is_synced_ = false;
};

}  // namespace foretick::server
