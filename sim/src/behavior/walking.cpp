// Joins the character controller to the tick.

#include "behavior/actor.hpp"
#include "behavior/character/walker.hpp"
#include "dynamics/pairing.hpp"

namespace foretick::detail {
namespace {

void append_images(EntityView entity, const Aabb& box, const Rules& rules,
                   std::vector<Obstacle>& obstacles) {
  const Profile& profile = entity.profile();
  Obstacle obstacle{
      entity.identity->id,
      {&profile.geometry, free_leg(entity, rotation_of(entity.kinetics->angle), rules).segment}};
  obstacle.shape.segment.velocity = expected_velocity(entity, rules);
  if (profile.one_way) {
    obstacle.one_way = *profile.one_way / length(*profile.one_way);
  }
  if (!rules.torus) {
    obstacles.push_back(obstacle);
    return;
  }
  for_each_image(*rules.torus, box, standing_footprint(entity).box, [&](Vec2 shift) {
    obstacles.emplace_back(obstacle).shape.segment.pose.position += shift;
  });
}

void find_obstacles(Actor& actor, const Aabb& box, std::vector<Obstacle>& obstacles) {
  const Rules& rules = actor.stage.rules;
  const Profile& own = actor.profile();

  // Others are found where they stand, so look far enough for those that are on their way.
  const Aabb near = inflated(box, own.measures().reach);
  for (const EntityView other : actor.lookout.within(near)) {
    if (may_pair(own.filter, other.profile().filter) && is_obstacle(own, other.profile())) {
      append_images(other, near, rules, obstacles);
    }
  }
  if (!is_strictly_inside(rules.interior, box)) {
    for (const Wall& wall : rules.walls) {
      obstacles.push_back({wall.id, {&wall.profile.geometry, {.pose = {wall.position}}}});
    }
  }
}

}  // namespace

void walk(Actor& actor) {
  const Rules& rules = actor.stage.rules;
  const Profile& profile = actor.profile();
  Kinetics& kinetics = actor.self.kinetics;
  Gait& gait = actor.mind.gait;

  const Walker walker{.geometry = &profile.geometry,
                      .pose = pose_of({&actor.self.identity, &kinetics}),
                      .velocity = kinetics.velocity,
                      .gravity = profile.gravity_scale * rules.settings.gravity,
                      .max_slope = profile.script->character.max_slope,
                      .step_height = profile.script->character.step_height,
                      .walk = gait.walk,
                      .jump = gait.jump > 0 ? std::optional(gait.jump) : std::nullopt,
                      .drop = gait.drop,
                      .grounded = gait.grounded,
                      .ground = gait.ground,
                      .dropping = gait.dropping,
                      .steering = gait.steering};
  const Stride stride =
      move_character(walker, rules.dt, [&](const Aabb& box, std::vector<Obstacle>& obstacles) {
        find_obstacles(actor, box, obstacles);
      });

  kinetics.velocity = stride.velocity;
  gait = {.walk = gait.walk,
          .grounded = stride.grounded,
          .ground = stride.ground,
          .dropping = stride.dropping,
          .steering = stride.steering};
  actor.deeds.loads.push_back({.id = actor.id(), .path = stride.displacement / rules.dt});
  for (const Touch& touch : stride.touches) {
    actor.deeds.bumps.push_back({actor.id(), touch.id, touch.point, touch.normal});
  }
}

}  // namespace foretick::detail
