// Joins the character controller to the tick.

#include "behavior/actor.hpp"
#include "behavior/character/walker.hpp"
#include "dynamics/bodies/pairing.hpp"

namespace foretick::detail {
namespace {

/// Whether a character may stand on a dynamic body, which it pushes from every other side.
bool is_loose_floor(const Profile& character, EntityView other) {
  const Profile& profile = other.profile();
  return profile.motion == Motion::dynamic && other.kinetics->resting && !profile.one_way &&
         is_solid_pair(character, profile) && !is_deadly(character, profile);
}

/// Only its top stops a character. Once stood on it is solid, so that a jolt lifts the character
/// out of it, which would otherwise go on pressing it down.
Obstacle loose_floor_of(EntityView entity, Vec2 gravity, EntityId ground) {
  const Kinetics& now = *entity.kinetics;
  const Pose pose{now.position, rotation_of(now.angle)};
  Obstacle floor{entity.identity->id,
                 {&entity.profile().geometry, {0, pose, now.angle, now.velocity, now.spin}}};
  if (floor.id != ground) {
    floor.one_way = unrotate(pose.rotation, -gravity / length(gravity));
  }
  return floor;
}

Obstacle obstacle_of(EntityView entity, const Rules& rules) {
  const Profile& profile = entity.profile();
  Obstacle obstacle{
      entity.identity->id,
      {&profile.geometry, free_leg(entity, rotation_of(entity.kinetics->angle), rules).segment}};
  obstacle.shape.segment.velocity = expected_velocity(entity, rules);
  if (profile.one_way) {
    obstacle.one_way = *profile.one_way / length(*profile.one_way);
  }
  return obstacle;
}

void append_images(EntityView entity, const Obstacle& obstacle, const Aabb& box, const Rules& rules,
                   std::vector<Obstacle>& obstacles) {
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
  const Vec2 gravity = own.gravity_scale * rules.settings.gravity;

  // Others are found where they stand, so look far enough for those that are on their way.
  const Aabb near = inflated(box, own.measures().reach);
  for (const EntityView other : actor.lookout.within(near)) {
    if (!may_pair(own.filter, other.profile().filter) ||
        actor.commanded().exempts(actor.id(), other.identity->id)) {
      continue;
    }
    if (is_obstacle(own, other.profile())) {
      append_images(other, obstacle_of(other, rules), near, rules, obstacles);
    } else if (length(gravity) > 0 && is_loose_floor(own, other)) {
      append_images(other, loose_floor_of(other, gravity, actor.logic.gait.ground), near, rules,
                    obstacles);
    }
  }
  if (!is_strictly_inside(rules.interior, box)) {
    for (const Wall& wall : rules.walls) {
      obstacles.push_back({wall.id, {&wall.profile.geometry, {.pose = {wall.position}}}});
    }
  }
}

void set_motion(EntityId id, const Kinetics& motion, std::vector<Obstacle>& obstacles) {
  for (Obstacle& obstacle : obstacles) {
    if (obstacle.id == id) {
      obstacle.shape.segment.velocity = motion.velocity;
      obstacle.shape.segment.spin = motion.spin;
    }
  }
}

}  // namespace

void walk(Actor& actor) {
  const Rules& rules = actor.stage.rules;
  const Profile& profile = actor.profile();
  Kinetics& kinetics = actor.self.kinetics;
  Gait& gait = actor.logic.gait;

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
  const std::optional<Kinetics> platform = actor.foresee_platform();
  const Stride stride =
      move_character(walker, rules.dt, [&](const Aabb& box, std::vector<Obstacle>& obstacles) {
        find_obstacles(actor, box, obstacles);
        if (platform) {
          set_motion(walker.ground, *platform, obstacles);
        }
      });

  kinetics.velocity = stride.velocity;
  gait = {.walk = gait.walk,
          .grounded = stride.grounded,
          .ground = stride.ground,
          .dropping = stride.dropping,
          .steering = stride.steering};
  actor.deeds.loads.push_back({.id = actor.id(), .path = stride.displacement / rules.dt});
  for (const Touch& touch : stride.touches) {
    const EntityView met = actor.stage.scenery.find(touch.id);  // The search has noted it.
    const double approach =
        dot(touch.normal, (met ? met.kinetics->velocity : Vec2{}) - stride.free_velocity);
    actor.deeds.bumps.push_back({actor.id(), touch.id, touch.point, touch.normal, approach});
  }
}

}  // namespace foretick::detail
