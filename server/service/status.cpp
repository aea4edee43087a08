#include "service/status.hpp"

#include <new>

#include "foretick/error.hpp"

namespace foretick::server {
namespace {

Code code_of(ErrorCode code) {
  switch (code) {
    case ErrorCode::invalid_argument:
    case ErrorCode::damaged_data:
      return Code::invalid_argument;
    case ErrorCode::not_found:
      return Code::not_found;
    case ErrorCode::already_exists:
    case ErrorCode::conflict:
      return Code::already_exists;
    case ErrorCode::too_late:
      return Code::out_of_range;
    case ErrorCode::limit_exceeded:
      return Code::resource_exhausted;
    case ErrorCode::io_failure:
      return Code::unavailable;
    case ErrorCode::cancelled:
      return Code::canceled;
  }
  return Code::unknown;
}

}  // namespace

Status status_of_current_exception() {
  try {
    throw;
  } catch (const CallError& error) {
    return {error.code(), error.what()};
  } catch (const Error& error) {
    return {code_of(error.code()), error.what()};
  } catch (const std::bad_alloc&) {
    return {Code::resource_exhausted, "the server is out of memory"};
  } catch (const std::exception& error) {
    return {Code::internal, error.what()};
  }
}

}  // namespace foretick::server
