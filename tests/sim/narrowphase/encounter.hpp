#pragma once

// Pairs of moving shapes that both the engine and the oracle can follow.

#include <gtest/gtest.h>

#include "geometry/oracle.hpp"
#include "geometry/random_shapes.hpp"
#include "narrowphase/sweep.hpp"

namespace foretick::detail::encounters {

inline constexpr double tolerance = 1e-9;
inline constexpr Vec2 gravity{0, -10};

struct Flight {
  Vec2 position{};
  Vec2 velocity{};
  double angle = 0;
  double spin = 0;
  Vec2 acceleration{};
  double spin_acceleration = 0;
};

struct Flier {
  Flier(const Shape& shape, const Flight& flight) : Flier(Geometry(shape), flight) {}

  Flier(Geometry shape, const Flight& flight)
      : geometry(std::move(shape)),
        segment{0,
                {flight.position, rotation_of(flight.angle)},
                flight.angle,
                flight.velocity,
                flight.spin,
                flight.acceleration,
                flight.spin_acceleration} {}

  [[nodiscard]] oracle::Body body_at(oracle::Real time) const {
    const Vec2 centroid = geometry.measures().centroid;
    const Vec2 start = to_world(segment.pose, centroid);
    const oracle::Real half_square = time * time / 2;
    return oracle::moved(
        oracle::placed(geometry.shape(), -centroid),
        {start.x + time * segment.velocity.x + half_square * segment.acceleration.x,
         start.y + time * segment.velocity.y + half_square * segment.acceleration.y},
        segment.angle + time * segment.spin + half_square * segment.spin_acceleration);
  }

  Geometry geometry;
  Segment segment;
};

struct Encounter {
  Flier a;
  Flier b;

  [[nodiscard]] Sweep sweep(Interval span = {0, 1}) const {
    return {{&a.geometry, a.segment}, {&b.geometry, b.segment}, span, tolerance};
  }

  [[nodiscard]] double distance_at(double time, oracle::Real enough = oracle::endless) const {
    return static_cast<double>(oracle::distance(a.body_at(time), b.body_at(time), enough));
  }

  /// NaN if there is no hit, so that every comparison fails.
  [[nodiscard]] double impact() const {
    const auto hit = time_of_impact(sweep());
    return hit ? hit->time : std::nan("");
  }

  [[nodiscard]] bool hits() const { return time_of_impact(sweep()).has_value(); }
};

inline Flier ground() { return {Geometry::half_plane({0, 1}), {}}; }

inline Flight random_flight(RandomShapes& random, Vec2 position) {
  Flight flight{position, -random.between(0.5, 2) * position + random.vector(1), random.angle()};
  if (random.below(3) > 0) {
    flight.spin = random.between(-8, 8);
    flight.spin_acceleration = random.below(2) * random.between(-10, 10);
  }
  if (random.below(2) > 0) {
    flight.acceleration = random.vector(4);
  }
  return flight;
}

inline Encounter random_encounter(RandomShapes& random) {
  const Vec2 side = rotate(rotation_of(random.angle()), {2, 0});
  return {{random.any(), random_flight(random, side)},
          {random.any(), random_flight(random, -side)}};
}

/// Steps through time, and fails where the oracle does not find the shapes as they should be.
inline void expect_throughout(const Encounter& encounter, Interval span, bool overlapping) {
  constexpr int steps = 24;
  for (int step = 1; step < steps; ++step) {
    const double time = span.from + (span.to - span.from) * step / steps;
    const double limit = overlapping ? tolerance : -3 * tolerance;
    ASSERT_EQ(encounter.distance_at(time, limit) < limit, overlapping) << "at " << time;
  }
}

}  // namespace foretick::detail::encounters
