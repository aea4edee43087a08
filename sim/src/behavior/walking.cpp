// Joins the character controller to the tick.

#include "behavior/obstacle_finder.hpp"
#include "dynamics/bodies/pair_material.hpp"
#include "state/gait_actions.hpp"

namespace foretick::detail {
namespace {

/// What it stands on, unless that is the bounds.
EntityView ground_of(Actor& actor) {
  const Gait& gait = actor.logic.gait;
  return gait.grounded && !is_wall(gait.ground) ? actor.lookout.find(gait.ground) : EntityView{};
}

/// Between a character and the part of the ground that it is in contact with.
double friction_underfoot(Actor& actor) {
  const EntityView ground = ground_of(actor);
  if (!ground) {
    return actor.profile().friction;
  }

  const MovingBody self{actor.id(), &actor.profile()};
  const MovingBody floor{ground.identity->id, &ground.profile()};
  std::uint32_t piece = 0;
  actor.commanded().for_each_contact_of(self.id, [&](const Contact& contact) {
    if (!is_sensed(contact) && partner_in(contact, self.id) == floor.id) {
      piece = contact.a == floor.id ? contact.piece_a : contact.piece_b;
    }
  });
  return material_between(self, 0, floor, piece, actor.stage.rules).friction;
}

/// What is left of a skid after a tick's friction.
double slowed_skid(Actor& actor) {
  const Gait& gait = actor.logic.gait;
  if (gait.skid == 0 || !gait.grounded) {
    return gait.skid;
  }
  const Rules& rules = actor.stage.rules;
  const double loss =
      friction_underfoot(actor) * length(gravity_on(actor.profile(), rules)) * rules.dt;
  return gait.skid - part_of(std::copysign(loss, gait.skid), gait.skid);
}

/// What gives way under a character's weight sinks no faster than the character would fall.
double cling_of(Actor& actor) {
  const Character& character = actor.profile().script->character;
  const EntityView ground =
      character.has_weight || character.blocks ? ground_of(actor) : EntityView{};
  const Motion motion = ground ? ground.profile().motion : Motion::fixed;
  if (motion != Motion::dynamic && motion != Motion::character) {
    return 0;
  }
  const Rules& rules = actor.stage.rules;
  return 2 * length(gravity_on(actor.profile(), rules)) * rules.dt * rules.dt;
}

/// `skid` is what the tick will leave of that.
Walker walker_of(Actor& actor, double skid) {
  const Profile& profile = actor.profile();
  const Gait& gait = actor.logic.gait;
  return {.geometry = &profile.geometry,
          .pose = pose_of({&actor.self.identity, &actor.self.kinetics}),
          .velocity = actor.self.kinetics.velocity,
          .gravity = gravity_on(profile, actor.stage.rules),
          .max_slope = profile.script->character.max_slope,
          .step_height = profile.script->character.step_height,
          .walk = gait.skid == 0 ? gait.walk : gait.walk + (gait.skid + skid) / 2,
          .jump = gait.jump > 0 || gait.jumps_in_air ? std::optional(gait.jump) : std::nullopt,
          .jumps_in_air = gait.jumps_in_air,
          .drop = gait.drop,
          .grounded = gait.grounded,
          .ground = gait.ground,
          .dropping = gait.dropping,
          .steering = gait.steering,
          .cling = cling_of(actor)};
}

Poise poise_of(const Stride& stride, const ObstacleFinder& finder, double dt) {
  Poise poise{stride.advance / dt, finder.floors()};
  if (stride.grounded && std::ranges::binary_search(poise.floors, stride.ground)) {
    poise.floor_velocity = stride.ground_velocity;
  }
  return poise;
}

Bump bump_of(const Actor& actor, const Touch& touch, const Stride& stride) {
  const EntityView met = actor.stage.scenery.find(touch.id);  // The search has noted it.
  const double approach =
      dot(touch.normal, (met ? met.kinetics->velocity : Vec2{}) - stride.free_velocity);
  return {actor.id(), touch.id, touch.point, touch.normal, approach, touch.part};
}

}  // namespace

void walk(Actor& actor) {
  const double dt = actor.stage.rules.dt;
  const double skid = slowed_skid(actor);
  const Walker walker = walker_of(actor, skid);
  ObstacleFinder finder(actor, walker);
  const Stride stride = move_character(
      walker, dt,
      [&](const Aabb& box, std::vector<Obstacle>& obstacles) { finder.find(box, obstacles); });

  Gait& gait = actor.logic.gait;
  if (gait.is_commanded && !stride.took_off) {
    actor.deeds.events.push_back(
        {.type = EventType::skipped, .cause = Cause::unsuitable, .a = actor.id()});
  }
  const bool is_skid_stopped = (walker.walk - stride.steering) * skid > 0;
  gait = {.walk = gait.walk,
          .grounded = stride.grounded,
          .ground = stride.ground,
          .dropping = stride.dropping,
          .steering = stride.steering,
          .skid = is_skid_stopped ? 0 : skid,
          .waded = finder.waded()};
  actor.self.kinetics.velocity = stride.velocity;

  actor.deeds.loads.push_back(
      {.id = actor.id(), .path = stride.displacement / dt, .poise = poise_of(stride, finder, dt)});
  for (const Touch& touch : stride.touches) {
    if (finder.is_real(touch.id)) {
      actor.deeds.bumps.push_back(bump_of(actor, touch, stride));
    }
  }
}

}  // namespace foretick::detail
