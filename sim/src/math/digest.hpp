#pragma once

#include <bit>
#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

#include "foretick/types.hpp"

namespace foretick::detail {

/// Spreads every bit of `value` over the result, one to one.
constexpr std::uint64_t scramble(std::uint64_t value) {
  value = (value ^ (value >> 30U)) * 0xbf58476d1ce4e5b9U;
  value = (value ^ (value >> 27U)) * 0x94d049bb133111ebU;
  return value ^ (value >> 31U);
}

/// A hash of a sequence of values that is the same on every platform. It is not cryptographic.
class Digest {
 public:
  template <class... Values>
  Digest& add(const Values&... values) {
    (add_one(values), ...);
    return *this;
  }

  [[nodiscard]] std::uint64_t value() const { return value_; }

 private:
  template <class Whole>
    requires std::integral<Whole> || std::is_enum_v<Whole>
  void add_one(Whole whole) {
    value_ = scramble(value_ + 0x9e3779b97f4a7c15U + static_cast<std::uint64_t>(whole));
  }

  void add_one(double number) { add_one(std::bit_cast<std::uint64_t>(number)); }
  void add_one(float number) { add_one(std::bit_cast<std::uint32_t>(number)); }
  void add_one(Vec2 vector) { add(vector.x, vector.y); }

  void add_one(const std::string& text) {
    add_one(text.size());
    for (const char letter : text) {
      add_one(static_cast<unsigned char>(letter));
    }
  }

  template <class Item>
  void add_one(const std::vector<Item>& items) {
    add_one(items.size());
    for (const Item& item : items) {
      add_one(item);
    }
  }

  template <class Item>
  void add_one(const std::optional<Item>& item) {
    add_one(item.has_value());
    if (item) {
      add_one(*item);
    }
  }

  std::uint64_t value_ = 0;
};

template <class... Values>
std::uint64_t digest_of(const Values&... values) {
  return Digest().add(values...).value();
}

/// A number in [0, 1) that is uniform over digests.
constexpr double unit_fraction(std::uint64_t digest) {
  return static_cast<double>(digest >> 11U) * 0x1p-53;
}

}  // namespace foretick::detail
