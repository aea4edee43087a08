#include "foretick/error.hpp"

#include <utility>

namespace foretick {

Error::Error(ErrorCode code, std::string field, std::string reason)
    : std::runtime_error(field.empty() ? reason : field + ": " + reason),
      code_(code),
      field_(std::move(field)),
      reason_(std::move(reason)) {}

Error Error::within(const std::string& parent) const {
  const bool needs_dot = !parent.empty() && !field_.empty() && field_.front() != '[';
  return {code_, parent + (needs_dot ? "." : "") + field_, reason_};
}

}  // namespace foretick
