#pragma once

#include <variant>
#include <vector>

#include "foretick/types.hpp"

namespace foretick {

struct Circle {
  double radius = 0;

  friend bool operator==(const Circle&, const Circle&) = default;
};

/// A rectangle, centred on the origin.
struct Box {
  double width = 0;
  double height = 0;

  friend bool operator==(const Box&, const Box&) = default;
};

/// A sprite's circle, of radius (width + height) / 4.
struct Radial {
  double width = 0;
  double height = 0;

  friend bool operator==(const Radial&, const Radial&) = default;
};

/// A true ellipse, centred on the origin.
struct Ellipse {
  double width = 0;
  double height = 0;

  friend bool operator==(const Ellipse&, const Ellipse&) = default;
};

/// Every point within `radius` of the line from `a` to `b`.
struct Capsule {
  Vec2 a{};
  Vec2 b{};
  double radius = 0;

  friend bool operator==(const Capsule&, const Capsule&) = default;
};

/// An outline that does not cross itself. It may be concave, and wind either way.
struct Polygon {
  std::vector<Vec2> points{};

  friend bool operator==(const Polygon&, const Polygon&) = default;
};

/// An open line, solid from both sides. It has no area, so it cannot be dynamic.
struct Chain {
  std::vector<Vec2> points{};

  friend bool operator==(const Chain&, const Chain&) = default;
};

/// Any shape but a compound.
using SimpleShape = std::variant<Circle, Box, Radial, Ellipse, Capsule, Polygon, Chain>;

/// One shape of a compound, placed relative to the entity's origin.
struct Part {
  SimpleShape shape{};
  Vec2 position{};
  double angle = 0;

  friend bool operator==(const Part&, const Part&) = default;
};

/// Several shapes that move as one. Where parts overlap, their mass counts twice.
struct Compound {
  std::vector<Part> parts{};

  friend bool operator==(const Compound&, const Compound&) = default;
};

/// Later releases may add alternatives.
using Shape = std::variant<Circle, Box, Radial, Ellipse, Capsule, Polygon, Chain, Compound>;

}  // namespace foretick
