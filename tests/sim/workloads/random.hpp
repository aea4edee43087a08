#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <random>

#include "foretick/types.hpp"

namespace foretick::workloads {

/// Seeded numbers that are the same on every machine, as the standard distributions are not.
class Random {
 public:
  explicit Random(std::uint64_t seed) : engine_(seed) {}

  std::size_t below(std::size_t limit) { return engine_() % limit; }

  double uniform(double low, double high) {
    return low + (high - low) * (static_cast<double>(engine_() >> 11U) * 0x1p-53);
  }

  /// Close to normally distributed: the sum of twelve uniform draws.
  double normal(double deviation) {
    double sum = 0;
    for (int i = 0; i < 12; ++i) {
      sum += uniform(-0.5, 0.5);
    }
    return sum * deviation;
  }

  Vec2 point(double low, double high) { return {uniform(low, high), uniform(low, high)}; }

  Vec2 velocity(double deviation) { return {normal(deviation), normal(deviation)}; }

  /// A unit vector.
  Vec2 direction() {
    while (true) {
      const auto [x, y] = point(-1, 1);
      const double length = std::sqrt(x * x + y * y);
      if (0 < length && length <= 1) {
        return {x / length, y / length};
      }
    }
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace foretick::workloads
