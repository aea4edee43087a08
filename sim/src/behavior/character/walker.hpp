#pragma once

#include <optional>
#include <vector>

#include "geometry/geometry.hpp"

namespace foretick::detail {

struct Profile;

/// An entity that stops or bears a character, or a wall of the bounds.
struct Obstacle {
  EntityId id = 0;
  Moving shape{};                 ///< Its motion over this tick, from time 0.
  std::optional<Vec2> one_way{};  ///< Unit, in its own frame: where its only solid face looks.
  const Profile* belt = nullptr;  ///< Its own, if any of it may have a surface speed.
};

/// A character as the tick begins. It is convex, and never turns.
struct Walker {
  const Geometry* geometry = nullptr;
  Pose pose{};
  Vec2 velocity{};
  Vec2 gravity{};  ///< Up is against it, or +y if it is zero.
  double max_slope = 0;
  double step_height = 0;
  double walk = 0;  ///< Level speed over the ground: toward +x, or +y if that is the level.
  std::optional<double> jump{};
  bool jumps_in_air = false;
  bool drop = false;

  // These are the last stride's. Whatever else sets the velocity must see to them.
  bool grounded = false;
  EntityId ground = 0;
  bool dropping = false;
  double steering = 0;

  double cling = 0;  ///< How far its ground may have sunk unforeseen, and still bear it.
};

struct Touch {
  EntityId id = 0;
  Vec2 point{};            ///< On the obstacle, in the world.
  Vec2 normal{};           ///< Unit, from the obstacle toward the character.
  std::uint16_t part = 0;  ///< Of the obstacle's compound.
};

/// Where a tick takes a character.
struct Stride {
  Vec2 displacement{};
  Vec2 velocity{};  ///< As the tick ends. Steps up and down add nothing to it.
  bool grounded = false;
  EntityId ground = 0;           ///< What it stands on, is dropping through or is climbing out of.
  bool dropping = false;         ///< It was told to drop, and is not yet clear of that floor.
  double steering = 0;           ///< The part of its level speed that is walking, and not momentum.
  std::vector<Touch> touches{};  ///< One for each obstacle that bears or stopped it, in id order.
  Vec2 free_velocity{};   ///< What it would have had half-way through the tick, with nothing there.
  bool took_off = false;  ///< It jumped or dropped.
  Vec2 advance{};         ///< The part of its displacement that it walked, or flew on the level.
  Vec2 ground_velocity{};  ///< Under it, if it is grounded.
};

/// `find_obstacles` appends, in id order, at least those that may come into a box during the tick.
/// It is called once, unless the character turns out to need more room than its own speed
/// foretold, as when it is shoved. Then each further box contains the one before.
[[nodiscard]] Stride move_character(
    const Walker& walker, double dt,
    FunctionRef<void(const Aabb&, std::vector<Obstacle>&)> find_obstacles);

}  // namespace foretick::detail
