#pragma once

// The engine's values into Python's.

#include <nanobind/stl/shared_ptr.h>

#include <algorithm>
#include <memory>
#include <tuple>
#include <variant>
#include <vector>

#include "errors.hpp"
#include "reader.hpp"
#include "records.hpp"

namespace foretick::python {

/// Ids that are to be an array, where a plain vector is a list.
struct IdArray {
  std::vector<EntityId> ids;
};

/// A struct becomes its class in the package, and a run of records an array. These are a class's
/// members so that each sees all the others.
class Writer {
 public:
  static nb::object write(const std::string& text) { return text_of(text); }
  static nb::object write(const IdArray& array) { return id_array_of(array.ids); }
  static nb::object write(const Error& error) { return exception_of(error); }
  static nb::object write(const Bytes& bytes);
  static nb::object write(const Vec2& vector);
  static nb::object write(const Bitmap& bitmap);
  static nb::object write(const Prototype& prototype);
  static nb::object write(const Inputs& inputs);

  // The templates would do for these. They are large, and so are compiled once.
  static nb::object write(const EntitySpec& entity);
  static nb::object write(const JointSpec& joint);
  static nb::object write(const Command& command);
  static nb::object write(const Forecast& forecast);
  static nb::object write(const Changes& changes);

  template <class Number>
    requires std::is_arithmetic_v<Number>
  static nb::object write(const Number& number) {
    return nb::cast(number);
  }

  template <class Enum>
    requires std::is_enum_v<Enum>
  static nb::object write(const Enum& value) {
    return text_of(
        std::ranges::find(Values<Enum>::all, value, &bindings::Named<Enum>::value)->name);
  }

  template <class Value>
  static nb::object write(const std::optional<Value>& value) {
    return value ? write(*value) : nb::none();
  }

  template <class... Kinds>
  static nb::object write(const std::variant<Kinds...>& value) {
    return std::visit([](const auto& kind) { return write(kind); }, value);
  }

  template <class... Items>
  static nb::object write(const std::tuple<Items...>& items) {
    return std::apply([](const Items&... item) { return nb::make_tuple(write(item)...); }, items);
  }

  template <class Item>
  static nb::object write(const std::span<const Item>& items) {
    if constexpr (Record<Item>) {
      return records_of(items);
    } else {
      nb::list list;
      for (const Item& item : items) {
        list.append(write(item));
      }
      return list;
    }
  }

  template <class Item>
  static nb::object write(const std::vector<Item>& items) {
    return write(std::span<const Item>(items));
  }

  /// The answers to a batch: all their items in one array, and where each answer starts.
  template <class Item>
  static nb::object write(const std::vector<std::vector<Item>>& groups) {
    std::vector<Item> items;
    std::vector<std::uint64_t> starts{0};
    for (const std::vector<Item>& group : groups) {
      items.insert(items.end(), group.begin(), group.end());
      starts.push_back(items.size());
    }
    if constexpr (Record<Item>) {
      return groups_of(write(items), starts);
    } else {
      return groups_of(id_array_of(items), starts);
    }
  }

  /// An object of one of the module's own classes.
  template <class Native>
  static nb::object write(const std::shared_ptr<Native>& native) {
    return nb::cast(native);
  }

  template <Described Struct>
  static nb::object write(const Struct& value) {
    return write_fields(value);
  }

 private:
  template <class Struct>
  static nb::object write_fields(const Struct& value) {
    const ValueClass& wanted = class_of<Struct>();
    nb::object object = blank_of(wanted.type);
    [[maybe_unused]] auto key = wanted.fields.begin();
    Fields<Struct>::each(
        [&](const char*, const auto& field) { fill(object, *key++, write(field)); }, value);
    return object;
  }

  // These pass by a frozen dataclass's `__init__`, which takes many times as long.
  static nb::object blank_of(nb::handle type);
  static void fill(nb::handle object, nb::handle field, nb::handle value);

  static nb::object groups_of(nb::handle items, std::span<const std::uint64_t> starts);
};

}  // namespace foretick::python
