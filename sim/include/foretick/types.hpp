#pragma once

#include <cstdint>

namespace foretick {

/// Names an entity for its whole life. Ids start at 1; 0 means "none".
using EntityId = std::uint64_t;

/// Names a joint. Joints are numbered apart from entities, by the same rules.
using JointId = std::uint64_t;

/// Ids that callers choose are below this. Ids that the engine derives are from here to 2^53, so
/// JSON and JavaScript carry every id.
inline constexpr EntityId first_derived_id = EntityId{1} << 52U;

/// A count of steps since the world began.
using Tick = std::int64_t;

/// An entity whose centre gets further than this from the origin, on either axis, is destroyed.
inline constexpr double max_coordinate = 4e9;

struct Vec2 {
  double x = 0;
  double y = 0;

  friend bool operator==(const Vec2&, const Vec2&) = default;
};

}  // namespace foretick
