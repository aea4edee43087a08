#include "files/descriptor.hpp"

#if defined(_WIN32)

#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>

#include <algorithm>

namespace foretick::io::detail {
namespace {

int flags_for(Descriptor::Access access) {
  if (access == Descriptor::Access::read) {
    return _O_RDONLY;
  }
  return access == Descriptor::Access::write ? _O_WRONLY : _O_WRONLY | _O_CREAT | _O_EXCL;
}

/// The calls count bytes in an `int`.
unsigned portion_of(std::size_t size) {
  return static_cast<unsigned>(std::min(size, std::size_t{1} << 30U));
}

}  // namespace

Descriptor::Descriptor(const std::filesystem::path& file, Access access)
    : number_(::_wopen(file.c_str(), flags_for(access) | _O_BINARY | _O_NOINHERIT,
                       _S_IREAD | _S_IWRITE)) {}

Descriptor::~Descriptor() {
  if (is_open()) {
    ::_close(number_);
  }
}

std::ptrdiff_t Descriptor::read_some(std::span<char> room) const {
  return ::_read(number_, room.data(), portion_of(room.size()));
}

std::ptrdiff_t Descriptor::write_some(std::string_view bytes) const {
  return ::_write(number_, bytes.data(), portion_of(bytes.size()));
}

bool Descriptor::set_permissions(std::filesystem::perms /*permissions*/) const { return true; }

bool Descriptor::flush() const { return ::_commit(number_) == 0; }

bool flush_folder(const std::filesystem::path& /*folder*/) { return true; }

}  // namespace foretick::io::detail

#endif
