#pragma once

#include <filesystem>

namespace foretick::server {

/// Keeps other servers out of a folder, which it makes if need be. The lock ends with its process.
class FolderLock {
 public:
  /// Throws Error{io_failure} if the folder cannot be made, or is taken.
  explicit FolderLock(const std::filesystem::path& folder);
  ~FolderLock();

  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;

 private:
  int descriptor_ = -1;
};

}  // namespace foretick::server
