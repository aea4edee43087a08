#pragma once

// Arguments for the C API, from an input's bytes: right, wrong or null, but never a lie about how
// much memory there is. Each piece has an allocation of its exact size, for the sanitizer to guard.

#include <cstring>
#include <memory>
#include <vector>

#include "fuzz/choices.hpp"
#include "kinds.hpp"

namespace foretick::fuzz {

/// The engine's type inside an optional, a list or a prototype.
template <class T>
struct Inner {
  using Type = T;
};

template <class T>
struct Inner<std::optional<T>> {
  using Type = T;
};

template <>
struct Inner<Prototype> {
  using Type = EntitySpec;
};

template <class T>
using InnerOf = typename Inner<T>::Type;

class CArguments : public Choices {
 public:
  /// An array has this many items, and no count is larger.
  static constexpr std::uint32_t max_count = 3;

  using Choices::Choices;

  std::vector<const void*> handles{nullptr};  ///< Of any type, live or freed.
  std::map<std::string_view, std::vector<const void*>> handles_by_type;
  ft_scorer scorer{};
  ft_taker taker{};

  bool rarely() { return below(16) == 15; }

  /// Zeroed, and kept until `forget_memory`.
  template <class C>
  C* allocate(std::size_t bytes = sizeof(C)) {
    return reinterpret_cast<C*>(memory_.emplace_back(bytes).data());
  }

  void forget_memory() { memory_.clear(); }

  /// Mostly one of that type, and most often the newest.
  const void* handle(std::string_view type) {
    const std::vector<const void*>& own = handles_by_type[type];
    const std::vector<const void*>& list = own.empty() || rarely() ? handles : own;
    const auto size = static_cast<std::uint32_t>(list.size());
    return list[size - 1 - (flag() ? 0 : below(size))];
  }

  /// Now and then that of an older release, or of a kind that is nowhere taken. The kind of another
  /// shape or action would be a lie about which fields are pointers.
  ft_tag tag(ft_tag right) {
    if (!rarely()) {
      return right;
    }
    const ft_tag size = right & 0xffffU;
    return flag() ? right - std::min(8 * below(9), size - 4)
                  : (flag() ? 0U : ft_tag{ft_kind_byte}) << 16U | size;
  }

  /// Structs that lie side by side, at the size that their tag gives.
  template <class Struct>
  const c::MirrorOf<Struct>* structs(std::size_t count) {
    using C = c::MirrorOf<Struct>;
    const ft_tag chosen = tag(c::Kind<C>::tag);
    const std::size_t size = chosen & 0xffffU;
    auto* bytes = allocate<std::byte>(size * count);

    ++depth_;
    for (std::size_t i = 0; i < count; ++i) {
      C whole{};
      whole.struct_tag = chosen;
      fill_fields<Struct>(whole);
      std::memcpy(bytes + i * size, &whole, size);
    }
    --depth_;
    return reinterpret_cast<const C*>(bytes);
  }

  template <class... Structs>
  const void* alternative(const std::variant<Structs...>& /*type*/) {
    const std::uint32_t choice = below(sizeof...(Structs));
    const void* made = nullptr;
    std::uint32_t index = 0;
    ((made = index++ == choice ? structs<Structs>(1) : made), ...);
    return made;
  }

  /// Sets a C value that stands for the engine's `T`.
  template <class T, class C>
  void fill(C& value) {
    if constexpr (c::OptionalValue<C>) {
      value.has = static_cast<ft_bool>(rarely() ? below(3) : 1);
      fill<InnerOf<T>>(value.value);
    } else if constexpr (c::List<C>) {
      fill_list<typename T::value_type>(value);
    } else if constexpr (std::is_enum_v<C>) {
      const std::uint32_t number = below(rarely() ? 256 : 3);
      std::memcpy(&value, &number, sizeof number);
    } else if constexpr (std::is_integral_v<C>) {
      value = static_cast<C>(rarely() ? ~std::uint64_t{0} << below(64) : (1 + below(4)) % 4);
    } else if constexpr (std::is_same_v<C, const void*>) {
      value = alternative(InnerOf<T>());
    } else if constexpr (requires { value->struct_tag; }) {
      value = structs<InnerOf<T>>(1);
    } else {
      set(value);
    }
  }

 private:
  /// Most keep their defaults, or hardly any struct would be valid.
  template <class Struct, class C>
  void fill_fields(C& whole) {
    constexpr int max_depth = 5;
    const Struct types{};
    bindings::Fields<Struct>::each(
        [&]<class T>(std::string_view name, const T& /*type*/, auto& field) {
          const bool is_needed = sizeof(C) < 64 || name == "shape" || name == "kind" || name == "b";
          if (depth_ <= max_depth && is_needed != (below(is_needed ? 16 : 6) == 5)) {
            fill<T>(field);
          }
          if constexpr (std::is_same_v<C, ft_options>) {
            whole.threads = std::min(whole.threads, 1);  // oneTBB would warn that it has no more.
          }
        },
        types, whole);
  }

  template <class T, class List>
  void fill_list(List& list) {
    using Item = std::remove_cvref_t<decltype(*list.items)>;
    list.count = below(max_count + 1);
    Item* items = allocate<Item>(list.count * sizeof(Item));
    for (std::size_t i = 0; i < list.count; ++i) {
      fill<T>(items[i]);
    }
    list.items = rarely() ? nullptr : items;
  }

  void set(double& value) { value = flag() ? 1 : number(); }
  void set(ft_vec2& value) { value = {number(), number()}; }
  void set(ft_input& value) { value = {text(), number()}; }
  void set(const char*& value) { value = text(); }
  void set(ft_scorer& value) const { value = scorer; }
  void set(ft_taker& value) const { value = taker; }
  void set(const ft_bitmap*& value) { value = static_cast<const ft_bitmap*>(handle("bitmap")); }
  void set(const ft_rules*& value) { value = static_cast<const ft_rules*>(handle("rules")); }

  /// Near the present, or refused: a long look ahead is slow and no fault.
  void set(ft_time& value) {
    constexpr std::array refused{1e300, -1e300, std::numeric_limits<double>::quiet_NaN()};
    value.amount = rarely() ? refused.at(below(3)) : flag() ? 0 : below(40) / 4.0 - 2;
    fill<int>(value.unit);
  }

  const char* text() {
    return std::array<const char*, 5>{"rule", "default", "", "\xff", nullptr}.at(below(5));
  }

  std::vector<std::vector<std::byte>> memory_;
  int depth_ = 0;
};

}  // namespace foretick::fuzz
