#pragma once

#include "dynamics/impacts/encounter.hpp"

namespace foretick::detail {

struct Impact {
  double impulse = 0;    ///< Along the normal.
  bool bounced = false;  ///< If not, the pair now rests.
};

/// Has a waiting body's path keep clear of something that cannot give way. Its leg must start at
/// `time`, and its true velocity stays as it is.
void shove(MovingBody& yielding, const MovingBody& other, const Manifold& manifold, double time);

/// Pushes a solid pair apart. The legs of the pushable ones must start at `time`, and get the
/// velocities that they leave with. `b` is the image that `a` met.
[[nodiscard]] Impact strike(MovingBody& a, MovingBody& b, const Manifold& manifold, double time,
                            bool may_bounce, const Rules& rules);

}  // namespace foretick::detail
