#include "dynamics/contacts/one_way.hpp"

#include "geometry/shape_pieces.hpp"
#include "state/parts.hpp"

namespace foretick::detail {
namespace {

/// The cosine of the steepest slope that still counts as part of the face.
constexpr double least_alignment = 0.25;

/// `outward` is from `face` toward the other body, and `surface` is on it.
bool is_on_solid_face(const MovingBody& face, const Filter& other, Vec2 outward, Vec2 surface,
                      double thickness, double time) {
  if (!face.profile->one_way) {
    return true;
  }
  const Rotation turn = rotation_of(angle_at(face.leg.segment, time));
  const Vec2 looks = rotate(turn, *face.profile->one_way);
  if (dot(looks, outward) < least_alignment * length(looks)) {
    return false;
  }

  // The pieces of a thick floor have faces inside it, which must not catch what is passing.
  const Geometry speck(Circle{std::max(1e-3 * thickness, min_shape_size)});
  const Pose above{surface + (4 * speck.measures().reach) * outward};
  const Pose pose = pose_on(face.leg.segment, face.profile->measures(), time);
  bool is_inner = false;
  for_each_solid_geometry(
      *face.profile, [&](const Filter& part) { return classes_pair(part, other); },
      [&](const Geometry& met) {
        is_inner = is_inner || overlap({&speck, above}, {&met, pose}, 0);
      });
  return !is_inner;
}

}  // namespace

Gap gap_of(const Manifold& manifold) {
  const Vec2 middle = (manifold.points[0].point + manifold.points[manifold.count - 1].point) / 2;
  return {deepest_point_of(manifold).separation, manifold.normal, middle};
}

bool meets_solid_face(const MovingBody& a, const MovingBody& b, const Gap& gap, double time,
                      double deepest) {
  const Vec2 point = pose_on(a.leg.segment, a.profile->measures(), time).position + gap.point;
  const Vec2 half_depth = (-gap.distance / 2) * gap.normal;
  const double thickness =
      std::min(a.profile->measures().thickness, b.profile->measures().thickness);
  return -gap.distance <= deepest &&
         is_on_solid_face(a, b.profile->filter, gap.normal, point + half_depth, thickness, time) &&
         is_on_solid_face(b, a.profile->filter, -gap.normal, point - half_depth, thickness, time);
}

}  // namespace foretick::detail
