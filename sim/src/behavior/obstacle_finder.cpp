#include "behavior/obstacle_finder.hpp"

#include "behavior/blocking.hpp"
#include "dynamics/bodies/pairing.hpp"
#include "foretick/error.hpp"
#include "state/parts.hpp"

namespace foretick::detail {
namespace {

/// A character's room grows with its speed, and on a torus it holds a copy of all for each lap.
constexpr std::size_t max_obstacle_images = 1'000'000;

Obstacle firm_obstacle(EntityView entity, const Rules& rules) {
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

/// Of a compound, only the parts that the character meets and outlives.
void for_each_stopping_geometry(const Profile& character, const Profile& other,
                                FunctionRef<void(const Geometry&)> visit) {
  const Filter& own = character.filter.of_part(character.geometry.part_of(0));
  const auto stops = [&](const Filter& part) {
    return classes_pair(own, part) && !is_struck_by(character, part);
  };
  for_each_solid_geometry(other, stops, visit);
}

void append_images(EntityView entity, const Obstacle& obstacle, const Aabb& box, const Rules& rules,
                   std::vector<Obstacle>& obstacles) {
  if (!rules.torus) {
    obstacles.push_back(obstacle);
    return;
  }
  for_each_image(*rules.torus, box, standing_footprint(entity).box, [&](Vec2 shift) {
    if (obstacles.size() >= max_obstacle_images) {
      throw Error(ErrorCode::limit_exceeded, "bounds",
                  "a character would pass over " + std::to_string(max_obstacle_images) +
                      " copies of its obstacles in one tick, as they wrap; slow it down");
    }
    obstacles.emplace_back(obstacle).shape.segment.pose.position += shift;
  });
}

}  // namespace

ObstacleFinder::ObstacleFinder(Actor& actor, const Walker& walker)
    : actor_(actor),
      rules_(actor.stage.rules),
      own_(actor.profile()),
      walker_(walker),
      travel_((length(walker.velocity) + std::abs(walker.walk)) * rules_.dt),
      platform_(actor.foresee_platform()) {}

void ObstacleFinder::find(const Aabb& box, std::vector<Obstacle>& obstacles) {
  phantoms_.clear();
  floors_.clear();
  waded_.clear();

  // Others are found where they stand, so look far enough for those that are on their way.
  const Aabb near = inflated(box, own_.measures().reach + (blocks(own_) ? travel_ : 0));
  for (const EntityView other : actor_.lookout.within(near)) {
    if (!may_pair(own_.filter, other.profile().filter) ||
        actor_.commanded().exempts(actor_.id(), other.identity->id)) {
      continue;
    }
    if (std::optional<Obstacle> obstacle = obstacle_of(other)) {
      if (platform_ && obstacle->id == walker_.ground) {
        obstacle->shape.segment.velocity = platform_->velocity;
        obstacle->shape.segment.spin = platform_->spin;
      }
      if (other.profile().surface_speed != 0 || other.profile().parts) {
        obstacle->belt = &other.profile();
      }
      for_each_stopping_geometry(own_, other.profile(), [&](const Geometry& geometry) {
        obstacle->shape.geometry = &geometry;
        append_images(other, *obstacle, near, rules_, obstacles);
      });
    }
  }
  if (!is_strictly_inside(rules_.interior, box)) {
    for (const Wall& wall : rules_.walls) {
      obstacles.push_back({wall.id, {&wall.profile.geometry, {.pose = {wall.position}}}});
    }
  }
}

std::optional<Obstacle> ObstacleFinder::obstacle_of(EntityView other) {
  const Profile& profile = other.profile();
  if (is_obstacle(own_, profile)) {
    return blocks(profile) ? character_obstacle(other) : firm_obstacle(other, rules_);
  }
  if (profile.motion != Motion::dynamic || !is_solid_pair(own_, profile) ||
      is_deadly(own_, profile)) {
    return std::nullopt;
  }

  if (std::ranges::binary_search(actor_.logic.gait.waded, other.identity->id) &&
      !manifolds_with(other, contact_margin(own_, rules_)).empty()) {
    waded_.push_back(other.identity->id);
  }
  return length(walker_.gravity) > 0 && !profile.one_way ? loose_floor(other) : std::nullopt;
}

/// A rider keeps with its bearer, which takes no notice of it.
std::optional<Obstacle> ObstacleFinder::character_obstacle(EntityView other) {
  const std::optional<Blocker> blocker = blocker_of(actor_.stage.scenery.find(actor_.id()),
                                                    {&own_.geometry, walker_.pose}, other, rules_);
  if (!blocker) {
    return std::nullopt;
  }

  Obstacle obstacle = firm_obstacle(other, rules_);
  if (obstacle.id == walker_.ground) {
    return obstacle;
  }
  if (other.identity->logic->gait.ground == actor_.id()) {
    return std::nullopt;
  }

  obstacle.shape.segment.velocity = {};
  obstacle.shape.segment.pose.position += blocker->shift;
  if (!blocker->is_expected) {
    phantoms_.push_back(obstacle.id);
  }
  return obstacle;
}

/// A character may stand on a dynamic body that something holds up, and pushes it from every other
/// side. Once stood on it is solid, so that a jolt lifts the character out of it, which would
/// otherwise go on pressing it down.
std::optional<Obstacle> ObstacleFinder::loose_floor(EntityView other) {
  const EntityId id = other.identity->id;
  const Kinetics& now = *other.kinetics;
  const bool has_weight = own_.script->character.has_weight;
  const bool jointed = has_weight && is_jointed(id);
  if (!now.resting && !jointed) {
    return std::nullopt;
  }

  const Pose pose{now.position, rotation_of(now.angle)};
  Obstacle floor{id, {&other.profile().geometry, {0, pose, now.angle, now.velocity, now.spin}}};
  if (has_weight && (id == walker_.ground || is_underfoot(other, jointed))) {
    floors_.push_back(id);
  } else if (id != walker_.ground) {
    floor.one_way = unrotate(pose.rotation, -walker_.gravity / length(walker_.gravity));
  }
  return floor;
}

/// The link has a timeline run the two together, and so bring the other's joints.
bool ObstacleFinder::is_jointed(EntityId other) {
  actor_.deeds.links.push_back({std::min(actor_.id(), other), std::max(actor_.id(), other)});
  return !actor_.commanded().joints_of(other).empty();
}

/// The next plank of a bridge is underfoot too, though it shows the character its end.
bool ObstacleFinder::is_underfoot(EntityView other, bool jointed) {
  const walking::Figure figure(walker_);
  const auto is_below = [&](const Manifold& manifold) {
    const auto is_low = [&](const ManifoldPoint& point) {
      return figure.height_of(point.point - figure.sole) <= figure.step_height;
    };
    return figure.is_walkable(-manifold.normal) ||
           (jointed &&
            std::ranges::all_of(std::span(manifold.points).first(manifold.count), is_low));
  };
  const std::vector<Manifold>& manifolds =
      manifolds_with(other, travel_ + figure.step_height + figure.thickness / 2);
  return !manifolds.empty() && std::ranges::all_of(manifolds, is_below);
}

const std::vector<Manifold>& ObstacleFinder::manifolds_with(EntityView other, double margin) {
  const Pose pose = pose_of(other);
  const Vec2 offset = shortest_offset(rules_.torus, pose.position - walker_.pose.position);
  manifolds_.clear();
  collide({&own_.geometry, {{}, walker_.pose.rotation}},
          {&other.profile().geometry, {offset, pose.rotation}}, margin, manifolds_,
          {own_, other.profile(), Sieve::Keeps::harmless});
  return manifolds_;
}

}  // namespace foretick::detail
