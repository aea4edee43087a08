#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <random>

#include "foretick/shape.hpp"

namespace foretick {

/// Seeded shapes of about unit size, thin ones among them.
class RandomShapes {
 public:
  explicit RandomShapes(std::uint64_t seed) : bits_(seed) {}

  double between(double low, double high) {
    return low + (high - low) * std::ldexp(static_cast<double>(bits_() >> 11U), -53);
  }

  int below(int count) { return static_cast<int>(bits_() % static_cast<std::uint64_t>(count)); }

  Vec2 vector(double limit) { return {between(-limit, limit), between(-limit, limit)}; }

  /// Often a whole number of quarter turns, so that faces are parallel.
  double angle() { return below(3) == 0 ? below(4) * std::numbers::pi / 2 : between(-4, 4); }

  double size() { return below(6) == 0 ? between(0.002, 0.02) : between(0.3, 2); }

  /// A shape of one piece.
  SimpleShape convex() {
    switch (below(7)) {
      case 0:
        return Circle{size() / 2};
      case 1:
        return Ellipse{size(), size()};
      case 2:
        return Capsule{vector(1), vector(1), size() / 4};
      case 3:
        return star(3 + below(6), 1);
      case 4:
        return Chain{{vector(1), vector(1)}};
      default:
        return Box{size(), size()};
    }
  }

  Shape convex_shape() {
    return std::visit([](const auto& shape) { return Shape(shape); }, convex());
  }

  Shape any() {
    switch (below(7)) {
      case 0:
        return star(5 + below(6), 0.3);
      case 1:
        return Chain{{vector(1), vector(1), vector(1), vector(1)}};
      case 2:
        return Compound{{part(), part(), part()}};
      default:
        return convex_shape();
    }
  }

  /// A polygon of either winding round the origin, with corners from `inner` to 1 away from it.
  Polygon star(int corners, double inner) {
    Polygon polygon;
    for (int i = 0; i < corners; ++i) {
      const double heading = (i + between(0, 0.45)) * 2 * std::numbers::pi / corners;
      const double radius = between(inner, 1);
      polygon.points.push_back({radius * std::cos(heading), radius * std::sin(heading)});
    }
    if (below(2) == 0) {
      std::ranges::reverse(polygon.points);
    }
    return polygon;
  }

 private:
  Part part() { return {convex(), vector(0.7), angle()}; }

  std::mt19937_64 bits_;
};

}  // namespace foretick
