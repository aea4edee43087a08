#pragma once

// What the native module takes from the package's Python, all of it through `foretick._bridge`.
// Everything here needs the interpreter's lock.

#include <nanobind/nanobind.h>

#include <string_view>
#include <vector>

#include "fields/describe.hpp"

namespace foretick::python {

namespace nb = nanobind;

using bindings::Described;
using bindings::Fields;
using bindings::Values;

/// One of that module's names, looked up at its first use and kept for good. It can be a static:
/// one that ran Python to initialise itself could deadlock with another thread.
class Imported {
 public:
  constexpr explicit Imported(const char* name) : name_(name) {}

  [[nodiscard]] nb::handle get() const;

 private:
  const char* name_;
  mutable PyObject* object_ = nullptr;
};

/// The Python class that stands for one of the engine's structs.
struct ValueClass {
  nb::handle type;
  std::vector<nb::handle> fields;  ///< Their names, in the struct's order.
};

/// It is never freed.
const ValueClass* find_value_class(std::string_view name, const std::vector<const char*>& fields);

template <Described Struct>
const ValueClass& class_of() {
  static const ValueClass* known = nullptr;
  if (known == nullptr) {
    std::vector<const char*> fields;
    Fields<Struct>::each([&](const char* field) { fields.push_back(field); });
    known = find_value_class(Fields<Struct>::type_name, fields);
  }
  return *known;
}

/// Owns what a call to Python's C API returned, or throws what it raised.
nb::object checked(PyObject* result);

/// Bytes that are not UTF-8, as a file's name may be, are escaped.
nb::object text_of(std::string_view text);

}  // namespace foretick::python
