#include "state/gait_actions.hpp"

#include <utility>

#include "math/upright.hpp"

namespace foretick::detail {

bool knock_back(Gait& gait, Vec2& velocity, Vec2 blow, Vec2 gravity) {
  const Upright upright(gravity);
  const double level = upright.level_of(blow);
  const Vec2 after = velocity + blow;
  if (std::max({std::abs(after.x), std::abs(after.y), std::abs(gait.skid + level)}) > max_speed) {
    return false;
  }

  velocity = after;
  gait.skid += level;
  gait.steering += level;
  if (gait.grounded && upright.height_of(blow) > 0) {
    // A jump that was asked for on the ground still holds, unless the blow outdoes it.
    gait.jumps_in_air =
        gait.jumps_in_air || (gait.jump > 0 && gait.jump > upright.height_of(after));
    gait.grounded = false;
  }
  return true;
}

bool cut_jump(Gait& gait, Vec2& velocity, double speed, Vec2 gravity) {
  if (gait.jump > speed) {
    gait.jump = speed;
    return true;
  }

  const Upright upright(gravity);
  const double excess = upright.height_of(velocity) - speed;
  if (gait.grounded || excess <= 0) {
    return false;
  }
  velocity -= excess * upright.up;
  return true;
}

void throw_gait(Gait& gait, Vec2 before, Vec2 after, Vec2 gravity) {
  const Upright upright(gravity);
  const bool was_grounded = std::exchange(gait.grounded, false);
  if (upright.level_of(after) == upright.level_of(before)) {
    return;
  }

  const bool stays_down = gait.ground != 0 && !gait.dropping &&
                          upright.height_of(after) <= std::max(0.0, upright.height_of(before));
  const double carried = stays_down ? upright.level_of(before) - gait.steering : 0;
  const double own = upright.level_of(after) - carried;
  const double walked = part_of(own, gait.walk);
  gait.skid = stays_down ? std::clamp(own - walked, -max_speed, max_speed) : 0;
  gait.steering = walked + gait.skid;
  gait.grounded = was_grounded && gait.skid != 0;
}

}  // namespace foretick::detail
