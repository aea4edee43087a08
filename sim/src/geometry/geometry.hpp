#pragma once

#include <cstdint>
#include <memory>

#include "foretick/shape.hpp"
#include "geometry/region.hpp"
#include "math/function_ref.hpp"
#include "math/segment.hpp"

namespace foretick::detail {

/// What a tick asks of a shape without looking at its outline.
struct Measures {
  double reach = 0;      ///< The radius of the bounding circle about the centroid.
  double thickness = 0;  ///< The length that tolerances scale with: 2 * area / perimeter.
  Vec2 centroid{};
  bool is_disc = false;  ///< A circle of radius `reach` about the origin: turning changes nothing.
  bool is_curved = false;  ///< Some of its outline is.
  double area = 0;
  double gyration_squared = 0;  ///< The moment of inertia about the centroid, per unit of mass.
};

struct Outline;
struct Piece;
class PixelGrid;

/// A shape, checked and cut into convex pieces. It never changes, and copies are cheap.
class Geometry {
 public:
  /// Throws Error{invalid_argument} with a field such as `circle.radius`.
  explicit Geometry(const Shape& shape);

  /// Everything on the side of a line through the origin that the unit `normal` points away from.
  /// Its reach and thickness are infinite. It neither moves nor turns, and is only ever the
  /// second of a pair.
  [[nodiscard]] static Geometry half_plane(Vec2 normal);

  [[nodiscard]] const Measures& measures() const { return measures_; }

  /// Exactly the shape that this was made from. A half-plane has none.
  [[nodiscard]] Shape shape() const;

  [[nodiscard]] bool is_half_plane() const { return form_ == Form::half_plane; }

  /// Its width and height, if it is a `Box`.
  [[nodiscard]] const Vec2* box_size() const { return form_ == Form::box ? &size_ : nullptr; }

  /// The unit normal that a half-plane was made with.
  [[nodiscard]] Vec2 plane_normal() const { return size_; }

  [[nodiscard]] bool is_one_piece() const {
    return form_ != Form::many_pieces && form_ != Form::mask;
  }

  /// Null for the shapes that a width and a height describe.
  [[nodiscard]] const Outline* outline() const { return outline_.get(); }

  /// Null for any shape but a mask.
  [[nodiscard]] const PixelGrid* pixels() const;

  /// What to test for overlap with `other`: this geometry or, if `other` has lines that could slip
  /// between its pieces, one with the inner edges covered.
  [[nodiscard]] const Geometry& covered_for(const Geometry& other) const;

  /// The part of a compound that a piece was cut from. It is 0 for any other shape, and for a
  /// number that is no piece's.
  [[nodiscard]] std::uint16_t part_of(std::uint32_t piece) const {
    return outline_ ? part_in_outline(piece) : std::uint16_t{0};
  }

  /// Some parts of a compound, and at least one. They keep their numbers, and have no `shape`.
  [[nodiscard]] Geometry only(FunctionRef<bool(std::uint16_t part)> keeps) const;

  /// The same pieces of a compound, with another centre of mass.
  [[nodiscard]] Geometry about(Vec2 centroid, double gyration_squared) const;

  /// Contains the shape, in its own frame.
  [[nodiscard]] Aabb local_bounds() const;

  /// Visits, in rising order, the pieces whose boxes overlap `region`, with those boxes. All are
  /// in the shape's own frame.
  void for_each_piece(const Region& region,
                      FunctionRef<void(std::uint32_t, const Aabb&)> visit) const;

 private:
  friend struct Convex;

  enum class Form : std::uint8_t {
    circle,
    radial,
    box,
    ellipse,
    half_plane,
    one_piece,
    many_pieces,
    mask,
  };

  Geometry() = default;

  void set_pieces(Shape source, std::vector<Piece> pieces);
  [[nodiscard]] std::uint16_t part_in_outline(std::uint32_t piece) const;

  Measures measures_;
  Form form_ = Form::circle;
  Vec2 size_{};  ///< Width and height, or a half-plane's normal.
  std::shared_ptr<const Outline> outline_;
};

/// A geometry at one instant.
struct Placed {
  const Geometry* geometry = nullptr;
  Pose pose{};
};

/// A geometry on the move.
struct Moving {
  const Geometry* geometry = nullptr;
  Segment segment{};
};

/// In constant time, and so with room to spare round a turned shape of many pieces.
[[nodiscard]] Aabb bounds_of(const Placed& shape);
[[nodiscard]] Aabb smallest_bounds(const Placed& shape);

/// Contains the shape at every time in `span`, which starts no earlier than its segment.
[[nodiscard]] Aabb swept_bounds(const Moving& shape, Interval span);

/// The greatest `dot(direction, point)` over the points of one piece.
[[nodiscard]] double extent_along(const Placed& shape, std::uint32_t piece, Vec2 direction);

}  // namespace foretick::detail
