#include "bridge.hpp"

namespace foretick::python {

nb::handle Imported::get() const {
  if (object_ == nullptr) {
    object_ = nb::getattr(nb::module_::import_("foretick._bridge"), name_).release().ptr();
  }
  return object_;
}

const ValueClass* find_value_class(std::string_view name, const std::vector<const char*>& fields) {
  static constinit Imported value_class("value_class");

  ValueClass found{value_class.get()(text_of(name)).release(), {}};
  for (const char* field : fields) {
    found.fields.push_back(checked(PyUnicode_InternFromString(field)).release());
  }
  return new ValueClass(std::move(found));
}

nb::object checked(PyObject* result) {
  if (result == nullptr) {
    throw nb::python_error();
  }
  return nb::steal(result);
}

nb::object text_of(std::string_view text) {
  const auto size = static_cast<Py_ssize_t>(text.size());
  return checked(PyUnicode_DecodeUTF8(text.data(), size, "backslashreplace"));
}

}  // namespace foretick::python
