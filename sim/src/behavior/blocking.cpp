#include "behavior/blocking.hpp"

#include "behavior/character/figure.hpp"
#include "narrowphase/separation.hpp"
#include "state/gait_actions.hpp"
#include "state/tolerance.hpp"

namespace foretick::detail {
namespace {

/// How far along `way` a character would go in a tick, if nothing stopped it.
double claim_of(EntityView character, Vec2 way, const Rules& rules) {
  if (!character || !character.identity->logic) {
    return 0;
  }
  const Gait& gait = character.identity->logic->gait;
  const Vec2 gravity = gravity_on(character.profile(), rules);
  const Vec2 steered = (gait.walk + gait.skid - gait.steering) * Upright(gravity).side;
  const Vec2 fall = gait.grounded ? Vec2{} : (rules.dt / 2) * gravity;
  return rules.dt * dot(character.kinetics->velocity + steered + fall, way);
}

/// Each gets its claim and half of what is left over, or as much of its claim as the other does.
double share_of(double room, double claim, double rival) {
  const double spare = room - claim - rival;
  return spare >= 0 ? claim + spare / 2 : room * claim / (claim + rival);
}

}  // namespace

std::optional<Blocker> blocker_of(EntityView self, const Placed& own, EntityView other,
                                  const Rules& rules) {
  const Geometry& geometry = other.profile().geometry;
  const Pose pose = pose_of(other);
  const Vec2 offset = shortest_offset(rules.torus, pose.position - own.pose.position);
  const Separation gap = separation_of(Convex(*own.geometry, 0, {{}, own.pose.rotation}),
                                       Convex(geometry, 0, {offset, pose.rotation}));
  const double thickness = own.geometry->measures().thickness;
  if (gap.distance < -std::min(thickness, geometry.measures().thickness) / 2) {
    return std::nullopt;
  }

  const double skin = walking::skin_of(thickness, own.pose.position);
  const double skins = skin + walking::skin_of(geometry.measures().thickness, pose.position);
  const double rival = claim_of(other, -gap.normal, rules);
  const double room = std::max(0.0, gap.distance - skins);
  double share =
      share_of(room, std::max(0.0, claim_of(self, gap.normal, rules)), std::max(0.0, rival));
  if (gap.distance > geometry.measures().reach + 2 * rival) {
    share = std::min(share, room - std::max(0.0, rival));  // The other may not look this far.
  }
  const double nearer = gap.distance - std::clamp(gap.distance, 0.0, skin) - share;
  return Blocker{-nearer * gap.normal, nearer <= rival + contact_margin(other.profile(), rules)};
}

}  // namespace foretick::detail
