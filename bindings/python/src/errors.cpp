#include "errors.hpp"

namespace foretick::python {
namespace {

const char* name_of(ErrorCode code) {
  switch (code) {
    case ErrorCode::invalid_argument:
      return "invalid_argument";
    case ErrorCode::not_found:
      return "not_found";
    case ErrorCode::already_exists:
      return "already_exists";
    case ErrorCode::conflict:
      return "conflict";
    case ErrorCode::too_late:
      return "too_late";
    case ErrorCode::limit_exceeded:
      return "limit_exceeded";
    case ErrorCode::damaged_data:
      return "damaged_data";
    case ErrorCode::io_failure:
      return "io_failure";
    case ErrorCode::cancelled:
      return "cancelled";
  }
  return "";
}

nb::object exception_named(const char* code, const Error& error) {
  static constinit Imported exception_for("exception_for");
  return exception_for.get()(code, text_of(error.field()), text_of(error.reason()));
}

void raise(nb::handle exception) { PyErr_SetObject(exception.type().ptr(), exception.ptr()); }

}  // namespace

nb::object exception_of(const Error& error) {
  return exception_named(name_of(error.code()), error);
}

void rethrow_for_python() {
  try {
    throw;
  } catch (const WrongType& error) {
    raise(exception_named("wrong_type", error));
  } catch (const Error& error) {
    raise(exception_of(error));
  } catch (const Escape& escape) {
    raise(escape.raised.value());
  }
  throw nb::python_error();
}

}  // namespace foretick::python
