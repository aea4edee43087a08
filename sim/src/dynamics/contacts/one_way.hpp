#pragma once

#include "dynamics/bodies/pairing.hpp"
#include "narrowphase/sweep.hpp"

namespace foretick::detail {

inline bool is_one_way(const MovingBody& a, const MovingBody& b) {
  return !is_wall(b.id) && (a.profile->one_way || b.profile->one_way);
}

/// At the manifold's deepest point.
[[nodiscard]] Gap gap_of(const Manifold& manifold);

/// Whether two pieces that meet at `time` do so on a solid face of each shape that has only one.
/// They do not if they are more than `deepest` in each other, since one is then on its way through.
[[nodiscard]] bool meets_solid_face(const MovingBody& a, const MovingBody& b, const Gap& gap,
                                    double time, double deepest);

}  // namespace foretick::detail
