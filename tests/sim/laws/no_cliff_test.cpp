// Law 8: a tick's work is bounded by a constant times its awake bodies and candidate pairs.

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "workloads/crowds.hpp"
#include "workloads/seeds.hpp"
#include "workloads/trace.hpp"

namespace foretick::workloads {
namespace {

/// The most work of any tick, for each awake body and candidate pair of that tick.
struct WorkRates {
  double solver = 0;
  double impacts = 0;
};

/// A block of bodies in a bin, which touch, overlap or nearly do, and something that strikes them.
/// Only the number of bodies depends on `count`.
World dense_scene(std::uint64_t seed, int count) {
  Random random(seed);
  const int side = static_cast<int>(std::lround(std::sqrt(count)));
  const double pitch = std::array{0.8, 1.0, 1.0001, 1.05, 1.4}[random.below(5)];
  const double restitution = std::array{0.0, 0.0, 0.3, 0.9, 1.0}[random.below(5)];
  const double speed = std::pow(10, random.uniform(1, 3));
  const double width = side * pitch;
  World world({.gravity = {0, random.below(2) == 0 ? -10.0 : 0.0},
               .bounds = Bounds{{-width, 0}, {width, 3 * width}}});

  const bool is_blade = random.below(3) == 0;
  world.spawn({.shape = Box{width / 4, is_blade ? 1 : width / 2},
               .position = {-width / 4, width / 2},
               .velocity = {is_blade ? 30 : speed, 0},
               .angular_velocity = is_blade ? speed / width : 0,
               .motion = is_blade ? Motion::kinematic : Motion::dynamic,
               .density = std::pow(10, random.uniform(0, 3))});

  const std::size_t kinds = 1 + random.below(3);
  const std::array<Shape, 3> shapes{Box{1, 1}, Circle{0.5}, Capsule{{-0.2, 0}, {0.2, 0}, 0.3}};
  for (const Vec2 point : parts::lattice(side, side, {pitch / 2, pitch / 2}, {pitch, pitch})) {
    world.spawn(
        {.shape = shapes[random.below(kinds)], .position = point, .restitution = restitution});
  }
  return world;
}

WorkRates worst_rates(World world) {
  WorkRates worst;
  for (Tick tick = 0; tick < 30; ++tick) {
    world.step();
    const StepStats& stats = world.stats();
    const auto size = static_cast<double>(std::max<std::size_t>(stats.awake + stats.candidates, 1));
    worst.solver = std::max(worst.solver, static_cast<double>(stats.solver_visits) / size);
    worst.impacts = std::max(worst.impacts, static_cast<double>(stats.impact_visits) / size);
  }
  return worst;
}

TEST(NoCliff, WorkStaysInProportionHoweverHardACrowdIsStruck) {
  // A small group gets at most 2 * 64 + 4 passes of substeps, 14 of parting and 1,152 for a blow.
  // A body gets at most 128 impacts, and looks at its neighbours after each.
  constexpr WorkRates caps{1298, 128 * 8};
  WorkRates small_sum;
  WorkRates large_sum;
  for (std::uint64_t seed = 1; seed <= seed_count(12); ++seed) {
    const WorkRates small = worst_rates(dense_scene(seed, 144));
    const WorkRates large = worst_rates(dense_scene(seed, 1440));
    EXPECT_LE(std::max(small.solver, large.solver), caps.solver) << "seed " << seed;
    EXPECT_LE(std::max(small.impacts, large.impacts), caps.impacts) << "seed " << seed;
    small_sum = {small_sum.solver + small.solver, small_sum.impacts + small.impacts};
    large_sum = {large_sum.solver + large.solver, large_sum.impacts + large.impacts};
  }

  // Work that grew with the 1.5th power of the size would be over three times the rate.
  EXPECT_LT(large_sum.solver, 2 * small_sum.solver);
  EXPECT_LT(large_sum.impacts, 2 * small_sum.impacts);
  EXPECT_GT(small_sum.impacts, 0);
}

}  // namespace
}  // namespace foretick::workloads
