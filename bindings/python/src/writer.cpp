#include "writer.hpp"

namespace foretick::python {
namespace {

constinit Imported vec2_class("Vec2");
constinit Imported bitmap_class("Bitmap");
constinit Imported make_groups("groups_of");

}  // namespace

nb::object Writer::write(const Bytes& bytes) {
  return nb::bytes(bytes.content.data(), bytes.content.size());
}

nb::object Writer::write(const Vec2& vector) { return vec2_class.get()(vector.x, vector.y); }

nb::object Writer::write(const Bitmap& bitmap) {
  const std::vector<std::uint8_t> rows = bitmap.packed();
  return bitmap_class.get()(bitmap.width(), bitmap.height(), nb::bytes(rows.data(), rows.size()));
}

nb::object Writer::write(const Prototype& prototype) {
  return prototype.get() != nullptr ? write(*prototype.get()) : nb::none();
}

nb::object Writer::write(const Inputs& inputs) {
  nb::dict values;
  for (const auto& [name, value] : inputs) {
    values[text_of(name)] = value;
  }
  return values;
}

nb::object Writer::write(const EntitySpec& entity) { return write_fields(entity); }
nb::object Writer::write(const JointSpec& joint) { return write_fields(joint); }
nb::object Writer::write(const Command& command) { return write_fields(command); }
nb::object Writer::write(const Forecast& forecast) { return write_fields(forecast); }
nb::object Writer::write(const Changes& changes) { return write_fields(changes); }

nb::object Writer::blank_of(nb::handle type) {
  return checked(PyType_GenericAlloc(reinterpret_cast<PyTypeObject*>(type.ptr()), 0));
}

void Writer::fill(nb::handle object, nb::handle field, nb::handle value) {
  if (PyObject_GenericSetAttr(object.ptr(), field.ptr(), value.ptr()) != 0) {
    throw nb::python_error();
  }
}

nb::object Writer::groups_of(nb::handle items, std::span<const std::uint64_t> starts) {
  return make_groups.get()(items, id_array_of(starts));
}

}  // namespace foretick::python
