#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "foretick/error.hpp"
#include "foretick/export.hpp"
#include "foretick/snapshot.hpp"

namespace foretick::io {

/// The content of a snapshot file: versioned, checksummed, and exact to the bit.
/// Throws Error{invalid_argument} if a name or a layer is not UTF-8.
[[nodiscard]] FORETICK_API std::string encode_snapshot(const Snapshot& snapshot);

/// Throws Error{damaged_data} if the bytes are cut short, altered or from a later release.
[[nodiscard]] FORETICK_API Snapshot decode_snapshot(std::string_view bytes);

/// Whether the bytes start as a snapshot does, be it a damaged one. Eight are enough.
[[nodiscard]] FORETICK_API bool is_snapshot(std::string_view bytes);

/// Writes a file that `load_scene` reads. Even after a crash, `file` holds either what it held
/// before or the whole snapshot. Throws Error{io_failure}.
FORETICK_API void save_snapshot(const Snapshot& snapshot, const std::filesystem::path& file);

}  // namespace foretick::io
