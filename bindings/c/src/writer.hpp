#pragma once

// From the engine's structs to C's.

#include <algorithm>
#include <memory>
#include <memory_resource>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "handles.hpp"
#include "kinds.hpp"

namespace foretick::c {

/// Each `write` sets a zeroed C value from an engine's one. What that points to lies in the
/// `Store`.
template <class Store>
class Writer {
 public:
  explicit Writer(Store& store) : store_(store) {}

  template <class Number>
    requires std::is_arithmetic_v<Number>
  void write(Number value, Number& c) {
    c = value;
  }

  static void write(bool value, ft_bool& c) { c = value ? 1 : 0; }

  template <class Enum, class C>
    requires std::is_enum_v<Enum> && std::is_enum_v<C>
  void write(Enum value, C& c) {
    const auto& all = bindings::Values<Enum>::all;
    c = static_cast<C>(std::ranges::find(all, value, &bindings::Named<Enum>::value) - all.begin());
  }

  static void write(Vec2 value, ft_vec2& c) { c = {value.x, value.y}; }

  static void write(const std::pair<EntityId, EntityId>& value, ft_id_pair& c) {
    c = {value.first, value.second};
  }

  void write(const Inputs::value_type& value, ft_input& c) {
    c = {store_.keep_text(value.first), value.second};
  }

  void write(const std::string& value, const char*& c) { c = store_.keep_text(value); }

  void write(const std::string& value, ft_bytes& c) {
    c = {reinterpret_cast<const ft_byte*>(store_.keep_text(value)), value.size()};
  }

  void write(const Bitmap& value, const ft_bitmap*& c) { c = store_.keep_handle(value); }

  void write(const BehaviorRegistry& value, const ft_rules*& c) { c = store_.keep_handle(value); }

  void write(const std::shared_ptr<const World>& value, const ft_world*& c) {
    c = value ? store_.keep_handle(*value) : nullptr;
  }

  void write(const Prototype& value, const ft_entity*& c) {
    if (value.get() != nullptr) {
      write(*value.get(), c);
    }
  }

  template <class T, OptionalValue C>
  void write(const T& value, C& c) {
    c.has = 1;
    write(value, c.value);
  }

  template <class T, OptionalValue C>
  void write(const std::optional<T>& value, C& c) {
    if (value) {
      write(*value, c);
    }
  }

  template <class T, class C>
  void write(const std::optional<T>& value, const C*& c) {
    if (value) {
      write(*value, c);
    }
  }

  template <class Range, List C>
  void write(const Range& values, C& c) {
    auto* item = store_.template allocate<std::remove_cvref_t<decltype(*c.items)>>(values.size());
    c = {item, values.size()};
    for (const auto& value : values) {
      write(value, *item++);
    }
  }

  template <bindings::Described Struct, Tagged C>
  void write(const Struct& value, C& c) {
    c.struct_tag = answer_tag(Kind<C>::tag, &c);
    bindings::Fields<Struct>::each(
        [&](const char* /*name*/, const auto& from, auto& to) { write(from, to); }, value, c);
  }

  template <bindings::Described Struct, Tagged C>
  void write(const Struct& value, const C*& c) {
    C* made = store_.template allocate<C>(1);
    write(value, *made);
    c = made;
  }

  template <class... Structs>
  void write(const std::variant<Structs...>& value, const void*& c) {
    c = std::visit([&](const auto& held) -> const void* { return store_.hold(held); }, value);
  }

 private:
  Store& store_;
};

/// A store that owns a tree of structs, and the handles in it.
class Answer final : public Object {
 public:
  ~Answer() override;

  /// Memory whose address is the caller's name for this answer. It is not used again for a long
  /// while, so that a second `ft_free` is an error and does not free a later answer.
  [[nodiscard]] void* allocate_root(std::size_t size);

  template <class Struct>
  [[nodiscard]] const MirrorOf<Struct>* hold(const Struct& value) {
    const MirrorOf<Struct>* c = nullptr;
    Writer(*this).write(value, c);
    return c;
  }

  template <class C>
  [[nodiscard]] C* allocate(std::size_t count) {
    C* items =
        std::pmr::polymorphic_allocator<C>(&memory_).allocate(std::max<std::size_t>(count, 1));
    std::uninitialized_value_construct_n(items, count);
    return items;
  }

  [[nodiscard]] const char* keep_text(const std::string& text);
  [[nodiscard]] const ft_bitmap* keep_handle(const Bitmap& bitmap);
  [[nodiscard]] const ft_world* keep_handle(const World& world);
  [[nodiscard]] const ft_rules* keep_handle(const BehaviorRegistry& behaviors);

 private:
  template <class Handle>
  const Handle* own(Handle* handle);

  std::vector<std::byte> root_;
  std::pmr::monotonic_buffer_resource memory_;
  std::vector<Owned<const void>> handles_;
};

/// The store for structs in the caller's memory. They point to nothing but the names of layers,
/// of which it keeps one copy each for good.
struct Names {
  [[nodiscard]] static const char* keep_text(const std::string& text);
};

/// A new answer, for the caller to free. `fill(writer, root)` writes it.
template <class C, class Fill>
[[nodiscard]] const C* fill_answer(const Fill& fill) {
  auto answer = std::make_shared<Answer>();
  C* root = new (answer->allocate_root(sizeof(C))) C{};
  root->struct_tag = answer_tag(Kind<C>::tag, root);
  fill(Writer(*answer), *root);
  keep(root, std::move(answer));
  return root;
}

template <bindings::Described Struct>
[[nodiscard]] const MirrorOf<Struct>* make_answer(const Struct& value) {
  return fill_answer<MirrorOf<Struct>>([&](auto writer, auto& root) { writer.write(value, root); });
}

/// The same for a C struct of one field, which the engine has no struct for.
template <class C, class T, class Field>
[[nodiscard]] const C* make_answer(Field C::*field, const T& value) {
  return fill_answer<C>([&](auto writer, C& root) { writer.write(value, root.*field); });
}

/// A struct that points to no other. Its tag is still to be set.
template <class C, class T>
[[nodiscard]] C flat(const T& value) {
  Names names;
  C c{};
  Writer(names).write(value, c);
  return c;
}

}  // namespace foretick::c
