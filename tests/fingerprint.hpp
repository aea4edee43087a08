#pragma once

#include <bit>
#include <cstdint>
#include <iomanip>
#include <optional>
#include <ranges>
#include <sstream>
#include <string>
#include <type_traits>

#include "foretick/entity.hpp"
#include "foretick/event.hpp"

namespace foretick::test {

/// A digest of every bit of some values, that owes nothing to the engine's own hash.
/// Stored results depend on it, so what it gives for a type must never change.
class Fingerprint {
 public:
  template <class... Values>
  Fingerprint& add(const Values&... values) {
    (add_one(values), ...);
    return *this;
  }

  [[nodiscard]] std::string text() const {
    std::ostringstream out;
    out << std::hex << std::setfill('0') << std::setw(16) << value_;
    return out.str();
  }

 private:
  // FNV-1a, over the value's eight bytes.
  template <class Whole>
    requires std::is_integral_v<Whole> || std::is_enum_v<Whole>
  void add_one(Whole whole) {
    for (unsigned shift = 0; shift < 64; shift += 8) {
      value_ = (value_ ^ ((static_cast<std::uint64_t>(whole) >> shift) & 0xFFU)) * 0x100000001b3U;
    }
  }

  // Whether `char` has a sign depends on the processor.
  void add_one(char letter) { add_one(static_cast<unsigned char>(letter)); }
  void add_one(double number) { add_one(std::bit_cast<std::uint64_t>(number)); }
  void add_one(Vec2 vector) { add(vector.x, vector.y); }

  void add_one(const EntityState& state) {
    add(state.id, state.position, state.velocity, state.angle, state.angular_velocity);
    add(state.asleep, state.grounded);
  }

  void add_one(const Event& event) {
    add(event.key, event.type, event.cause, event.code, event.a, event.b, event.tick);
    add(event.fraction, event.time_ms, event.point, event.normal, event.impulse, event.value);
  }

  template <class Item>
  void add_one(const std::optional<Item>& item) {
    add_one(item.has_value());
    if (item) {
      add_one(*item);
    }
  }

  template <std::ranges::sized_range Items>
  void add_one(const Items& items) {
    add_one(std::ranges::size(items));
    for (const auto& item : items) {
      add_one(item);
    }
  }

  std::uint64_t value_ = 0xcbf29ce484222325U;
};

}  // namespace foretick::test
