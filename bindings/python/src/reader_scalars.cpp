// The reader's numbers, strings and containers, and its refusals.

#include <algorithm>

#include "errors.hpp"
#include "reader.hpp"

namespace foretick::python {
namespace {

constinit Imported numpy_bool("NumpyBool");
constinit Imported mapping("Mapping");

std::string name_of(nb::handle type) { return nb::str(type.attr("__name__")).c_str(); }

/// "a, b or c"
std::string any_of(const std::vector<std::string>& choices) {
  std::string list;
  for (const std::string& choice : choices) {
    list += list.empty() ? "" : &choice == &choices.back() ? " or " : ", ";
    list += choice;
  }
  return list;
}

}  // namespace

void Reader::read(nb::handle from, bool& into) {
  if (!nb::isinstance<nb::bool_>(from) && !is_a(from, numpy_bool.get())) {
    refuse_type(from, "True or False");
  }
  into = static_cast<bool>(nb::bool_(from));
}

void Reader::read(nb::handle from, double& into) {
  into = PyFloat_AsDouble(from.ptr());
  if (into == -1 && PyErr_Occurred() != nullptr) {
    if (PyErr_ExceptionMatches(PyExc_OverflowError) != 0) {
      PyErr_Clear();
      refuse("is too large for a float");
    }
    refuse_failed(from, "a number");
  }
}

void Reader::read(nb::handle from, std::string& into) {
  if (!nb::isinstance<nb::str>(from)) {
    refuse_type(from, "a str");
  }
  Py_ssize_t size = 0;
  const char* text = PyUnicode_AsUTF8AndSize(from.ptr(), &size);
  if (text == nullptr) {
    PyErr_Clear();
    refuse("cannot be written as UTF-8");
  }
  into.assign(text, static_cast<std::size_t>(size));
}

void Reader::read(nb::handle from, Bytes& into) {
  if (PyObject_CheckBuffer(from.ptr()) == 0) {
    refuse_type(from, "bytes");
  }
  const nb::bytes bytes(from);
  into.content.assign(bytes.c_str(), bytes.size());
}

std::uint64_t Reader::integer_of(nb::handle from, std::int64_t least, std::uint64_t most) const {
  const nb::object integer = nb::steal(PyNumber_Index(from.ptr()));
  if (!integer.is_valid()) {
    refuse_failed(from, "an int");
  }
  if (integer < nb::int_(least) || integer > nb::int_(most)) {
    refuse("must be from " + std::to_string(least) + " to " + std::to_string(most));
  }
  return PyLong_AsUnsignedLongLongMask(integer.ptr());
}

std::size_t Reader::place_among(const std::vector<std::string_view>& names, nb::handle from) {
  std::string given;
  read(from, given);
  const auto found = std::ranges::find(names, given);
  if (found == names.end()) {
    std::vector<std::string> quoted(names.size());
    std::ranges::transform(names, quoted.begin(),
                           [](std::string_view name) { return '"' + std::string(name) + '"'; });
    refuse("must be " + any_of(quoted));
  }
  return static_cast<std::size_t>(found - names.begin());
}

nb::tuple Reader::items_of(nb::handle from, const char* expected) const {
  if (nb::isinstance<nb::tuple>(from) || nb::isinstance<nb::list>(from)) {
    return nb::tuple(from);
  }
  // Each of these can be iterated, and never as its user meant.
  if (nb::isinstance<nb::str>(from) || nb::isinstance<nb::bytes>(from) ||
      nb::isinstance<nb::dict>(from)) {
    refuse_type(from, expected);
  }
  const nb::object iterator = nb::steal(PyObject_GetIter(from.ptr()));
  if (!iterator.is_valid()) {
    refuse_failed(from, expected);
  }
  return nb::tuple(iterator);
}

nb::tuple Reader::pairs_of(nb::handle from) const {
  if (!nb::isinstance<nb::dict>(from) && !nb::isinstance(from, mapping.get())) {
    refuse_type(from, "a mapping");
  }
  return nb::tuple(from.attr("items")());
}

bool Reader::is_a(nb::handle value, nb::handle type) {
  return PyObject_TypeCheck(value.ptr(), reinterpret_cast<PyTypeObject*>(type.ptr())) != 0;
}

void Reader::expect(nb::handle value, nb::handle type) const {
  if (!is_a(value, type)) {
    refuse_class(value, {type});
  }
}

std::string Reader::field() const {
  std::string path;
  for (const Step& step : path_) {
    if (const auto* index = std::get_if<std::size_t>(&step)) {
      path += '[' + std::to_string(*index) + ']';
    } else if (const std::string_view name = std::get<const char*>(step); !name.empty()) {
      path.append(path.empty() ? "" : ".").append(name);
    }
  }
  return path;
}

void Reader::refuse(const std::string& reason) const {
  throw Error(ErrorCode::invalid_argument, field(), reason);
}

void Reader::refuse_type(nb::handle value, const std::string& expected) const {
  throw WrongType(field(), "must be " + expected + ", not " + name_of(value.type()));
}

void Reader::refuse_class(nb::handle value, const std::vector<nb::handle>& types) const {
  std::vector<std::string> names(types.size());
  std::ranges::transform(types, names.begin(), name_of);
  refuse_type(value, any_of(names));
}

void Reader::refuse_failed(nb::handle value, const char* expected) const {
  if (PyErr_ExceptionMatches(PyExc_TypeError) == 0) {
    throw nb::python_error();
  }
  PyErr_Clear();
  refuse_type(value, expected);
}

}  // namespace foretick::python
