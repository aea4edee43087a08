#pragma once

#include "narrowphase/manifold.hpp"
#include "narrowphase/separation.hpp"

namespace foretick::detail {

/// Where two pieces with this separation touch, in the frame that they were placed in. It holds
/// the deepest point, and a second if that is within `margin`.
[[nodiscard]] Manifold manifold_of(const Convex& a, const Convex& b, const Separation& separation,
                                   double margin);

/// Of two faces that lie almost flat on each other, makes the longer the reference. Otherwise the
/// least tremor would swap the two normals from one tick to the next.
void steady_reference(const Convex& a, const Convex& b, Separation& separation);

/// The manifold at `surface`, the point of `a` that leads along the normal.
inline Manifold one_point_manifold(Vec2 surface, const Separation& separation) {
  const Vec2 point = surface + (separation.distance / 2) * separation.normal;
  return {.normal = separation.normal,
          .count = 1,
          .is_on_face = separation.is_on_face,
          .points = {{{point, separation.distance}}}};
}

}  // namespace foretick::detail
