#pragma once

#include "bridge.hpp"
#include "foretick/error.hpp"

namespace foretick::python {

/// An argument of the wrong type.
class WrongType : public Error {
 public:
  WrongType(std::string field, std::string reason)
      : Error(ErrorCode::invalid_argument, std::move(field), std::move(reason)) {}
};

/// Carries a Python exception out through the engine. It is no `std::exception`, which the engine
/// would take for a tick's failure, and keep.
struct Escape {
  nb::python_error raised;
};

/// The exception that `error` is in Python.
nb::object exception_of(const Error& error);

/// In a `catch`: throws what was caught as a Python exception, if it is one of the three above.
[[noreturn]] void rethrow_for_python();

}  // namespace foretick::python
