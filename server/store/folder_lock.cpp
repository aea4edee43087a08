#include "store/folder_lock.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "foretick/error.hpp"

namespace foretick::server {

FolderLock::FolderLock(const std::filesystem::path& folder) {
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (!error) {
    descriptor_ = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor_ >= 0 && flock(descriptor_, LOCK_EX | LOCK_NB) == 0) {
      return;
    }
    error = {errno, std::generic_category()};
    close(descriptor_);
  }
  throw Error(ErrorCode::io_failure, folder.string(),
              error == std::errc::operation_would_block
                  ? "another server is using this folder"
                  : "cannot be used as the data folder: " + error.message());
}

FolderLock::~FolderLock() { close(descriptor_); }

}  // namespace foretick::server
