#include "files/descriptor.hpp"

#if !defined(_WIN32)

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

namespace foretick::io::detail {
namespace {

int flags_for(Descriptor::Access access) {
  if (access == Descriptor::Access::read) {
    return O_RDONLY;
  }
  return access == Descriptor::Access::write ? O_WRONLY : O_WRONLY | O_CREAT | O_EXCL;
}

}  // namespace

Descriptor::Descriptor(const std::filesystem::path& file, Access access)
    : number_(::open(file.c_str(), flags_for(access) | O_CLOEXEC, 0666)) {}

Descriptor::~Descriptor() {
  if (is_open()) {
    ::close(number_);
  }
}

std::ptrdiff_t Descriptor::read_some(std::span<char> room) const {
  return ::read(number_, room.data(), room.size());
}

std::ptrdiff_t Descriptor::write_some(std::string_view bytes) const {
  return ::write(number_, bytes.data(), bytes.size());
}

bool Descriptor::set_permissions(std::filesystem::perms permissions) const {
  return ::fchmod(number_, static_cast<mode_t>(permissions)) == 0;
}

bool Descriptor::flush() const { return ::fsync(number_) == 0; }

bool flush_folder(const std::filesystem::path& folder) {
  const Descriptor listing(folder, Descriptor::Access::read);
  return !listing.is_open() || listing.flush() || errno == EINVAL;  // Some file systems cannot.
}

}  // namespace foretick::io::detail

#endif
