#pragma once

// What the parts of `Database` share.

#include <SQLiteCpp/SQLiteCpp.h>
#include <SQLiteCpp/VariadicBind.h>
#include <fmt/core.h>
#include <sqlite3.h>

#include "store/database.hpp"

namespace foretick::server {

inline constexpr int application_id = 0x46544B44;  // "FTKD"
inline constexpr int data_format_version = 1;

/// Release 0.1 neither makes it nor minds it.
inline constexpr const char* memory_limits_table =
    "CREATE TABLE IF NOT EXISTS memory_limits (all_mib INTEGER, each_mib INTEGER)";

[[nodiscard]] Fault fault_of(const SQLite::Exception& error);

/// Runs `work`, and throws SQLite's failure as an `Error`.
auto failing_as(ErrorCode code, const char* context, const auto& work) {
  try {
    return work();
  } catch (const SQLite::Exception& error) {
    throw Error(code, "", fmt::format("{}: {}", context, error.what()));
  }
}

/// Runs `work`, and throws SQLite's failure as a `StoreError`.
auto writing(const auto& work) {
  try {
    return work();
  } catch (const SQLite::Exception& error) {
    throw StoreError(fault_of(error), error.what());
  }
}

/// Runs `work` until it ends or meets a damaged page. Gives SQLite's words for that, or nothing.
std::string up_to_damage(const auto& work) {
  try {
    work();
    return "";
  } catch (const SQLite::Exception& error) {
    if (fault_of(error) != Fault::damaged) {
      throw;
    }
    return error.what();
  }
}

/// Throws `Error` if it is not ours, or from a later release.
void check_format(SQLite::Database& sql);

}  // namespace foretick::server
