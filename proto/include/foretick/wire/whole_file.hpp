#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "foretick/wire/wording.hpp"

namespace foretick::io {

/// The most that protobuf can hold in one message.
inline constexpr std::size_t max_file_size = (std::size_t{1} << 31U) - 1;

/// From and to UTF-8, whatever Windows's code page is. Elsewhere any bytes pass unchanged.
[[nodiscard]] std::filesystem::path path_from_utf8(std::string_view name);
[[nodiscard]] std::string utf8_name_of(const std::filesystem::path& file);

/// Reads a file or a pipe to its end.
[[nodiscard]] std::string read_file(const std::filesystem::path& file,
                                    std::size_t max_size = max_file_size);

/// The file that `reference` names, when it stands in a file of `folder`. Backslashes count as
/// slashes. Refuses a device or a pipe, which might never end, and a file outside `root`.
[[nodiscard]] std::filesystem::path referred_file(
    const std::filesystem::path& folder, std::string reference,
    const std::optional<std::filesystem::path>& root = {});

/// The same for every spelling of one file's path.
[[nodiscard]] std::filesystem::path identity_of(const std::filesystem::path& file);

/// Writes a temporary file, flushes it to disk and renames it, so that `file` is never half
/// written. A link is followed, permissions are kept, and a device or pipe is written in place.
void replace_file(const std::filesystem::path& file, std::string_view content);

/// Runs `work`, and puts the file's name in front of the field of any `Error` that it throws.
template <class Work>
decltype(auto) within_file(const std::filesystem::path& file, const Work& work) {
  return within_place(utf8_name_of(file), work);
}

}  // namespace foretick::io
