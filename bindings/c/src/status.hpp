#pragma once

// Exceptions inside the library, and statuses at its boundary.

#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

#include "foretick/error.hpp"
#include "foretick/foretick.h"

namespace foretick::c {

/// A failure for which the engine has no `ErrorCode`.
struct Misuse : std::exception {
  Misuse(ft_status code, std::string_view argument, std::string why)
      : status(code), field(argument), reason(std::move(why)) {}

  ft_status status;
  std::string field;
  std::string reason;
};

/// Throws Error{invalid_argument}.
[[noreturn]] void refuse(std::string_view field, std::string reason);

/// Throws the exception that is being handled again, with `parent` in front of its field.
[[noreturn]] void rethrow_within(std::string_view parent);

/// The same for an element of a list.
[[noreturn]] void rethrow_within(std::string_view list, std::size_t index);

/// Makes the exception that is being handled this thread's last error.
[[nodiscard]] ft_status status_of_exception() noexcept;

/// The body of every function of the API, which no exception may leave.
template <class Work>
[[nodiscard]] ft_status guarded(const Work& work) noexcept {
  try {
    work();
    return FT_OK;
  } catch (...) {
    return status_of_exception();
  }
}

/// Runs `work`, and puts an argument's name in front of the field of what it throws.
template <class Work>
auto within(std::string_view argument, const Work& work) {
  try {
    return work();
  } catch (...) {
    rethrow_within(argument);
  }
}

/// What an argument points to, which may not be null.
template <class T>
[[nodiscard]] T& required(std::string_view argument, T* pointer) {
  if (pointer == nullptr) {
    refuse(argument, "is null");
  }
  return *pointer;
}

/// What a lookup of the argument `id` gave. If that is nothing, throws `reason` and the id.
template <class T>
[[nodiscard]] T existing(std::optional<T> value, std::string_view reason, ft_id id) {
  if (!value) {
    throw Error(ErrorCode::not_found, "id", std::string(reason) + ' ' + std::to_string(id));
  }
  return std::move(*value);
}

[[nodiscard]] std::string required_text(std::string_view argument, const char* text);

/// How many failures this thread has had.
[[nodiscard]] std::size_t failure_count();

[[nodiscard]] ft_status last_failure();

/// Throws what a status other than FT_OK stands for.
[[noreturn]] void throw_status(int status, std::string reason);

}  // namespace foretick::c
