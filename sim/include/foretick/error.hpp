#pragma once

#include <stdexcept>
#include <string>

#include "foretick/export.hpp"

namespace foretick {

/// Later releases may add codes.
enum class ErrorCode {
  invalid_argument,  ///< A value is malformed or out of range.
  not_found,         ///< No such entity or file.
  already_exists,    ///< The id is taken.
  conflict,          ///< Two different commands share a name and a revision.
  too_late,          ///< The time is before the earliest one that is kept.
  limit_exceeded,    ///< See `Limits`.
  damaged_data,      ///< A snapshot is cut short, altered or from a later release.
  io_failure,        ///< A file could not be read or written.
  cancelled,         ///< A `StopCheck` ended the call.
};

/// What every refused call throws. The object that it was called on is left as it was.
class FORETICK_API Error : public std::runtime_error {
 public:
  /// `what()` reads "field: reason", or the reason alone when there is no field.
  Error(ErrorCode code, std::string field, std::string reason);

  [[nodiscard]] ErrorCode code() const noexcept { return code_; }

  /// The path to the value at fault, such as `shape.circle.radius`. May be empty.
  [[nodiscard]] const std::string& field() const noexcept { return field_; }

  [[nodiscard]] const std::string& reason() const noexcept { return reason_; }

  /// The same error with `parent` put in front of its field's path.
  [[nodiscard]] Error within(const std::string& parent) const;

 private:
  ErrorCode code_;
  std::string field_;
  std::string reason_;
};

}  // namespace foretick
