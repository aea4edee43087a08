#pragma once

#include <cstddef>
#include <filesystem>
#include <span>
#include <string_view>

namespace foretick::io::detail {

/// An open file of bytes, which no child process inherits. A call that fails sets `errno`.
class Descriptor {
 public:
  enum class Access { read, write, create };

  /// `write` needs a file that exists, and `create` a name that is free.
  Descriptor(const std::filesystem::path& file, Access access);
  ~Descriptor();

  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;

  [[nodiscard]] bool is_open() const { return number_ >= 0; }

  // Each gives how many bytes it moved, or -1.
  [[nodiscard]] std::ptrdiff_t read_some(std::span<char> room) const;
  [[nodiscard]] std::ptrdiff_t write_some(std::string_view bytes) const;

  /// Does nothing on Windows, where a new file takes its folder's permissions.
  [[nodiscard]] bool set_permissions(std::filesystem::perms permissions) const;

  /// Waits until the content is on disk.
  [[nodiscard]] bool flush() const;

 private:
  int number_;
};

/// Waits until a folder's names are on disk, where the system has a way to.
[[nodiscard]] bool flush_folder(const std::filesystem::path& folder);

}  // namespace foretick::io::detail
