#pragma once

#include <stdexcept>
#include <string>

namespace foretick::server {

/// How a call ended. The numbers are gRPC's, and the names are Connect's.
enum class Code {
  ok = 0,
  canceled = 1,
  unknown = 2,
  invalid_argument = 3,
  deadline_exceeded = 4,
  not_found = 5,
  already_exists = 6,
  permission_denied = 7,
  resource_exhausted = 8,
  failed_precondition = 9,
  aborted = 10,
  out_of_range = 11,
  unimplemented = 12,
  internal = 13,
  unavailable = 14,
  data_loss = 15,
  unauthenticated = 16,
};

struct Status {
  Code code = Code::ok;
  std::string message{};  ///< May hold a caller's text.
};

/// Ends a call with a code that no `ErrorCode` of the engine's stands for.
class CallError : public std::runtime_error {
 public:
  CallError(Code code, const std::string& message) : std::runtime_error(message), code_(code) {}

  [[nodiscard]] Code code() const noexcept { return code_; }

 private:
  Code code_;
};

/// What the exception that is being handled means to a caller.
[[nodiscard]] Status status_of_current_exception();

}  // namespace foretick::server
