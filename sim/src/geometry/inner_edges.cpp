#include "geometry/inner_edges.hpp"

#include <array>

#include "geometry/boxes.hpp"

namespace foretick::detail {
namespace {

constexpr double bridge_share = 1e-6;

/// Only parts that are heaped on each other have more, and those cover their own inner edges.
constexpr std::size_t most_covers_per_piece = 2 * max_corners;

/// How far a piece goes on along `inward`, from a point on a flat part of its outline.
double depth_behind(const Piece& piece, Vec2 point, Vec2 inward) {
  const Vec2 core = point + piece.radius * inward;
  double depth = infinity;
  for (const Corner& face : piece.corners) {
    if (const double rate = dot(face.normal, inward); rate > 0) {
      depth = std::min(depth, dot(face.normal, face.point - core) / rate);
    }
  }
  return piece.radius + depth;
}

std::array<Vec2, 2> ends_of_face(const Piece& piece, std::size_t face) {
  const Vec2 rim = piece.radius * piece.corners[face].normal;
  return {piece.corners[face].point + rim,
          piece.corners[(face + 1) % piece.corners.size()].point + rim};
}

/// Covers the stretch, if any, along which two faces lie on each other to within `rounding`.
void cover_inner_edge(const Piece& a, std::size_t face_a, const Piece& b, std::size_t face_b,
                      double rounding, std::vector<Piece>& covers) {
  const Vec2 normal = a.corners[face_a].normal;
  const auto [a_from, a_to] = ends_of_face(a, face_a);
  const auto [b_from, b_to] = ends_of_face(b, face_b);
  if (std::abs(dot(normal, b_from - a_from)) > rounding ||
      std::abs(dot(normal, b_to - a_from)) > rounding) {
    return;
  }

  const Vec2 from = cross(normal, b_to - a_from) > 0 ? b_to : a_from;
  const Vec2 to = cross(normal, b_from - a_to) < 0 ? b_from : a_to;
  const double span = cross(normal, to - from);
  if (span > rounding) {
    const Vec2 middle = 0.5 * (from + to);
    const Vec2 in_a = middle - std::min(span, depth_behind(a, middle, -normal)) * normal;
    const Vec2 in_b = middle + std::min(span, depth_behind(b, middle, normal)) * normal;
    covers.push_back(hull_piece(std::array{from, in_b, to, in_a}));
  }
}

void cover_inner_edges(const Piece& a, const Piece& b, double rounding,
                       std::vector<Piece>& covers) {
  for (std::size_t face_a = 0; face_a < a.corners.size(); ++face_a) {
    for (std::size_t face_b = 0; face_b < b.corners.size(); ++face_b) {
      if (dot(a.corners[face_a].normal, b.corners[face_b].normal) < 0) {
        cover_inner_edge(a, face_a, b, face_b, rounding, covers);
      }
    }
  }
}

void cover_joints(const Piece& a, const Piece& b, double rounding, std::vector<Piece>& covers) {
  for (std::size_t end_a = 0; end_a < 2; ++end_a) {
    for (std::size_t end_b = 0; end_b < 2; ++end_b) {
      const Vec2 joint = a.corners[end_a].point;
      const Vec2 on_a = joint + bridge_share * (a.corners[1 - end_a].point - joint);
      const Vec2 on_b = joint + bridge_share * (b.corners[1 - end_b].point - joint);
      if (length(b.corners[end_b].point - joint) <= rounding && length(on_b - on_a) > rounding) {
        covers.push_back(hull_piece(std::array{on_a, on_b}));
      }
    }
  }
}

}  // namespace

std::vector<Piece> inner_edge_covers(const PieceTree& tree) {
  const double rounding = 16 * epsilon * reach_of(tree.bounds(), {});
  std::vector<Piece> covers;
  for (const Piece& piece : tree.pieces()) {
    const std::size_t first = covers.size();
    tree.search(inflated(bounds_of(piece), rounding), [&](std::uint32_t number, const Aabb&) {
      const Piece& other = tree.pieces()[number];
      if (number > piece.number && is_line(piece) == is_line(other) &&
          covers.size() - first < most_covers_per_piece) {
        (is_line(piece) ? cover_joints : cover_inner_edges)(piece, other, rounding, covers);
      }
    });

    for (Piece& cover : std::span(covers).subspan(first)) {
      cover.number = piece.number;
      cover.part = piece.part;
    }
  }
  return covers;
}

}  // namespace foretick::detail
