// In place of foretick::io's file system: the only files are the images that the caller has given.

#include <algorithm>
#include <new>

#include "foretick/wire/whole_file.hpp"
#include "imports.hpp"

namespace foretick::io {

namespace fs = std::filesystem;

std::string read_file(const fs::path& file, std::size_t /*max_size*/) {
  std::size_t size = 0;
  if (const char* content = js::image(file.c_str(), &size)) {
    return {content, size};
  }
  if (size != 0) {
    throw std::bad_alloc();
  }
  throw Error(ErrorCode::not_found, "", "is not among the `images`; loadScene would load it");
}

fs::path referred_file(const fs::path& /*folder*/, std::string reference,
                       const std::optional<fs::path>& /*root*/) {
  if (reference.empty() || reference.find('\0') != std::string::npos) {
    refuse("", "expected a file's name");
  }
  std::ranges::replace(reference, '\\', '/');
  return reference;
}

std::string utf8_name_of(const fs::path& file) { return file.string(); }

fs::path identity_of(const fs::path& file) { return file; }

}  // namespace foretick::io
