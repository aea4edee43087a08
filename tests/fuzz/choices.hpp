#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <string_view>

#include "foretick/types.hpp"

namespace foretick::fuzz {

/// Hands out an input's bytes as choices, and zeros after its end.
class Choices {
 public:
  explicit Choices(std::string_view input) : left_(input) {}

  [[nodiscard]] bool has_more() const { return !left_.empty(); }

  std::uint32_t below(std::uint32_t limit) {
    const auto byte = static_cast<unsigned char>(has_more() ? left_.front() : '\0');
    left_.remove_prefix(has_more() ? 1 : 0);
    return byte % limit;
  }

  /// Most are of the world's own scale, and the rest at the edges of what is allowed.
  double number() {
    constexpr std::array extremes{1e-300, 1e-30, 1e-9, 1e-4,
                                  1e3,    1e5,   -1e5, 1e9,
                                  4e9,    1e12,  1e30, std::numeric_limits<double>::quiet_NaN()};
    const std::uint32_t choice = below(256);
    return choice < 240 ? (choice - 60.0) / 12 : extremes.at(choice % extremes.size());
  }

  Vec2 vector() { return {number(), number()}; }

  bool flag() { return below(2) == 0; }

 private:
  std::string_view left_;
};

}  // namespace foretick::fuzz
