#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "foretick/bitmap.hpp"
#include "foretick/export.hpp"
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

/// Any shape but a compound or a mask.
using SimpleShape = std::variant<Circle, Box, Radial, Ellipse, Capsule, Polygon, Chain>;

/// One shape of a compound, placed relative to the entity's origin.
struct Part {
  SimpleShape shape{};
  Vec2 position{};
  double angle = 0;

  // Each of these that is given stands for the entity's own, in this part.
  std::optional<double> density{};
  std::optional<double> restitution{};
  std::optional<double> friction{};
  std::optional<double> rolling_resistance{};
  std::optional<double> surface_speed{};
  std::optional<std::string> layer{};
  std::optional<std::vector<std::string>> collides_with{};

  /// It pushes nothing, weighs nothing and sets off no hit rule. It has a `begin` and an `end` of
  /// its own with each entity that it overlaps.
  bool sensor = false;

  friend bool operator==(const Part&, const Part&) = default;
};

/// Several shapes that move as one. Where parts overlap, their mass counts twice.
struct Compound {
  std::vector<Part> parts{};

  friend bool operator==(const Compound&, const Compound&) = default;
};

/// The solid pixels of a bitmap, of which there may be none. Pixel (c, r) is the square from (c, r)
/// to (c + 1, r + 1), so rows run toward +y. It turns about its origin, and cannot be dynamic.
struct Mask {
  Bitmap bitmap{};
  double pixel_size = 1;

  /// The point of the bitmap, in pixels, that is at the entity's position. Default: its centre.
  std::optional<Vec2> origin{};

  friend bool operator==(const Mask&, const Mask&) = default;
};

/// The outline of a mask's largest region of pixels that join side to side, with its holes filled,
/// for a sprite that must be dynamic. It lies where the mask would, and the engine accepts it.
/// It keeps within `tolerance` pixels of the true outline, unless that takes over 4096 points.
/// Throws Error{invalid_argument} if no pixel is solid, or they span over 2^24 pixels of area.
[[nodiscard]] FORETICK_API Polygon trace(const Mask& mask, double tolerance = 1);

/// Later releases may add alternatives.
using Shape = std::variant<Circle, Box, Radial, Ellipse, Capsule, Polygon, Chain, Compound, Mask>;

}  // namespace foretick
