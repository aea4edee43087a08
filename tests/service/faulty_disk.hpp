#pragma once

#include <sqlite3.h>

#include <atomic>
#include <map>
#include <mutex>

namespace foretick::server {

/// Stands between SQLite and the files that it opens while this lives.
class FaultyDisk {
 public:
  FaultyDisk() : vfs_(*real()) {
    vfs_.zName = "faulty";
    vfs_.xOpen = open;
    sqlite3_vfs_register(&vfs_, 1);
  }

  ~FaultyDisk() {
    sqlite3_vfs_unregister(&vfs_);
    is_full = false;
    failing_syncs = 0;
    fails_writes_after_sync = false;
    fails_writes = false;
  }

  static inline std::atomic<bool> is_full = false;  ///< No file can grow.
  static inline std::atomic<bool> fails_writes = false;
  static inline std::atomic<int> failing_syncs = 0;  ///< What was written stays all the same.
  static inline std::atomic<bool> fails_writes_after_sync = false;

 private:
  /// SQLite is given the first half.
  struct Methods {
    sqlite3_io_methods faulty;
    const sqlite3_io_methods* real;
  };

  static sqlite3_vfs* real() { return sqlite3_vfs_find("unix"); }

  static const sqlite3_io_methods& real(sqlite3_file* file) {
    return *reinterpret_cast<const Methods*>(file->pMethods)->real;
  }

  static int open(sqlite3_vfs* /*vfs*/, const char* name, sqlite3_file* file, int flags, int* out) {
    static std::mutex mutex;
    static std::map<const sqlite3_io_methods*, Methods> tables;

    const int result = real()->xOpen(real(), name, file, flags, out);
    if (result == SQLITE_OK) {
      Methods methods{*file->pMethods, file->pMethods};
      methods.faulty.xWrite = write;
      methods.faulty.xSync = sync;
      methods.faulty.xFileControl = control;
      const std::scoped_lock lock(mutex);
      file->pMethods = &tables.emplace(file->pMethods, methods).first->second.faulty;
    }
    return result;
  }

  static bool has_no_room_for(sqlite3_file* file, sqlite3_int64 end) {
    sqlite3_int64 size = 0;
    real(file).xFileSize(file, &size);
    return is_full && end > size;
  }

  static int write(sqlite3_file* file, const void* bytes, int count, sqlite3_int64 offset) {
    if (fails_writes) {
      return SQLITE_IOERR_WRITE;
    }
    return has_no_room_for(file, offset + count) ? SQLITE_FULL
                                                 : real(file).xWrite(file, bytes, count, offset);
  }

  static int sync(sqlite3_file* file, int flags) {
    if (failing_syncs == 0) {
      return real(file).xSync(file, flags);
    }
    --failing_syncs;
    fails_writes = fails_writes_after_sync.load();
    return SQLITE_IOERR_FSYNC;
  }

  static int control(sqlite3_file* file, int request, void* value) {
    const bool is_refused = request == SQLITE_FCNTL_SIZE_HINT &&
                            has_no_room_for(file, *static_cast<sqlite3_int64*>(value));
    return is_refused ? SQLITE_IOERR_WRITE : real(file).xFileControl(file, request, value);
  }

  sqlite3_vfs vfs_;
};

}  // namespace foretick::server
