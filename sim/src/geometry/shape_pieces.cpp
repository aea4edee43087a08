#include "geometry/shape_pieces.hpp"

#include <array>
#include <string>
#include <utility>

#include "geometry/decompose.hpp"
#include "math/range_check.hpp"

namespace foretick::detail {
namespace {

/// Points that are closer than this are one point. Its square is far from underflow.
constexpr double least_step = min_shape_size * 1e-6;

void check_length(std::string_view field, double value) {
  check_range(field, value, min_shape_size, max_shape_size);
}

void check_count(const std::string& field, std::size_t count, std::size_t least, std::size_t most) {
  if (count < least || count > most) {
    throw Error(ErrorCode::invalid_argument, field,
                "must number from " + std::to_string(least) + " to " + std::to_string(most) +
                    ", not " + std::to_string(count));
  }
}

/// Checks the points, and leaves out each that repeats the one before it.
std::vector<Vec2> distinct_points(const std::string& field, const std::vector<Vec2>& points) {
  std::vector<Vec2> distinct;
  Aabb box;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const Vec2 point = points[i];
    if (!(std::abs(point.x) <= max_shape_size && std::abs(point.y) <= max_shape_size)) {
      check_range(field + "[" + std::to_string(i) + "]", point, max_shape_size);
    }
    if (distinct.empty() || length(point - distinct.back()) >= least_step) {
      distinct.push_back(point);
    }
    box = merged(box, {point, point});
  }

  if (length(box.max - box.min) < min_shape_size) {
    throw Error(ErrorCode::invalid_argument, field,
                "must span at least " + to_text(min_shape_size));
  }
  return distinct;
}

double perimeter_of(const Ring& ring) {
  double perimeter = 0;
  Vec2 previous = ring.back();
  for (const Vec2 point : ring) {
    perimeter += length(point - previous);
    previous = point;
  }
  return perimeter;
}

std::vector<Piece> cut(const Circle& circle) {
  check_size(circle);
  return {hull_piece(std::array{Vec2{}}, circle.radius)};
}

std::vector<Piece> cut(const Radial& radial) {
  check_size(radial);
  return {hull_piece(std::array{Vec2{}}, radius_of(radial))};
}

std::vector<Piece> cut(const Box& box) {
  check_size(box);
  const double x = box.width / 2;
  const double y = box.height / 2;
  return {hull_piece(std::array<Vec2, 4>{{{-x, -y}, {x, -y}, {x, y}, {-x, y}}})};
}

std::vector<Piece> cut(const Ellipse& ellipse) {
  check_size(ellipse);
  return {ellipse_piece(ellipse.width, ellipse.height)};
}

std::vector<Piece> cut(const Capsule& capsule) {
  check_range("capsule.a", capsule.a, max_shape_size);
  check_range("capsule.b", capsule.b, max_shape_size);
  check_length("capsule.radius", capsule.radius);

  const std::array ends{capsule.a, capsule.b};
  const std::size_t count = length(capsule.b - capsule.a) >= least_step ? 2 : 1;
  return {hull_piece(std::span(ends).first(count), capsule.radius)};
}

std::vector<Piece> cut(const Polygon& polygon) {
  const std::string field = "polygon.points";
  check_count(field, polygon.points.size(), 3, max_polygon_points);
  const std::vector<Vec2> points = distinct_points(field, polygon.points);

  std::vector<Piece> pieces;
  double with_inner_edges = 0;
  for (const Ring& ring : within_field(field, [&] { return decompose(points, max_corners); })) {
    pieces.push_back(hull_piece(ring));
    with_inner_edges += perimeter_of(ring);
  }

  const double outer_share = pieces.size() > 1 ? perimeter_of(points) / with_inner_edges : 1;
  for (Piece& piece : pieces) {
    piece.outer_share = std::min(outer_share, 1.0);
  }
  return pieces;
}

std::vector<Piece> cut(const Chain& chain) {
  const std::string field = "chain.points";
  check_count(field, chain.points.size(), 2, max_chain_points);
  const std::vector<Vec2> points = distinct_points(field, chain.points);

  std::vector<Piece> pieces;
  for (std::size_t i = 0; i + 1 < points.size(); ++i) {
    pieces.push_back(hull_piece(std::span(points).subspan(i, 2)));
  }
  return pieces;
}

std::vector<Piece> cut(const Part& part) {
  check_range("position", part.position, max_shape_size);
  check_range("angle", part.angle, -max_shape_angle, max_shape_angle);

  std::vector<Piece> pieces = within_field("shape", [&] {
    return std::visit([](const auto& shape) { return cut(shape); }, part.shape);
  });
  const Pose pose{part.position, rotation_of(part.angle)};
  for (Piece& piece : pieces) {
    move_piece(piece, pose);
  }
  return pieces;
}

std::size_t point_count(const Compound& compound) {
  std::size_t count = 0;
  for (const Part& part : compound.parts) {
    if (const auto* polygon = std::get_if<Polygon>(&part.shape)) {
      count += polygon->points.size();
    } else if (const auto* chain = std::get_if<Chain>(&part.shape)) {
      count += chain->points.size();
    }
  }
  return count;
}

std::vector<Piece> cut(const Compound& compound) {
  const std::string field = "compound.parts";
  check_count(field, compound.parts.size(), 1, max_compound_parts);
  if (const std::size_t points = point_count(compound); points > max_compound_points) {
    throw Error(ErrorCode::invalid_argument, field,
                "must have at most " + std::to_string(max_compound_points) +
                    " points in all, not " + std::to_string(points));
  }

  std::vector<Piece> pieces;
  for (std::size_t i = 0; i < compound.parts.size(); ++i) {
    const std::string part_field = field + "[" + std::to_string(i) + "]";
    for (Piece& piece : within_field(part_field, [&] { return cut(compound.parts[i]); })) {
      piece.part = static_cast<std::uint16_t>(i);
      pieces.push_back(std::move(piece));
    }
  }
  return pieces;
}

std::vector<Piece> cut(const Mask& /*mask*/) { return {}; }

}  // namespace

void check_size(const Circle& circle) { check_length("circle.radius", circle.radius); }

void check_size(const Box& box) {
  check_length("box.width", box.width);
  check_length("box.height", box.height);
}

void check_size(const Radial& radial) {
  check_length("radial.width", radial.width);
  check_length("radial.height", radial.height);
}

void check_size(const Ellipse& ellipse) {
  check_length("ellipse.width", ellipse.width);
  check_length("ellipse.height", ellipse.height);
}

std::vector<Piece> pieces_of(const Shape& shape) {
  return std::visit([](const auto& alternative) { return cut(alternative); }, shape);
}

}  // namespace foretick::detail
