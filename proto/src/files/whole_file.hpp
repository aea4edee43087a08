#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

#include "foretick/error.hpp"

namespace foretick::io::detail {

/// The most that protobuf can hold in one message.
inline constexpr std::size_t max_file_size = (std::size_t{1} << 31U) - 1;

/// Reads a file or a pipe to its end.
[[nodiscard]] std::string read_file(const std::filesystem::path& file);

/// Writes a temporary file, flushes it to disk and renames it, so that `file` is never half
/// written. A link is followed, permissions are kept, and a device or pipe is written in place.
void replace_file(const std::filesystem::path& file, std::string_view content);

/// Runs `work`, and puts the file's name in front of the field of any `Error` that it throws.
template <class Work>
decltype(auto) within_file(const std::filesystem::path& file, const Work& work) {
  try {
    return work();
  } catch (const Error& error) {
    const std::string place = error.field().empty() ? "" : ": " + error.field();
    throw Error(error.code(), file.string() + place, error.reason());
  }
}

}  // namespace foretick::io::detail
