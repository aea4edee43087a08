#include <cmath>

#include "character/stage.hpp"
#include "workloads/random.hpp"

namespace foretick::detail::testing {
namespace {

using workloads::Random;

using AtRandom = EveryWalker;
INSTANTIATE_TEST_SUITE_P(Character, AtRandom, every_walker(), name_of);

/// Rough ground with rocks over it, all clear of the start at (100, -70).
std::vector<Polygon> cave(Random& random) {
  std::vector<Vec2> points;
  for (double x = -100; x < 330; x += random.uniform(2, 25)) {
    points.push_back({x, random.uniform(30, 55)});
  }

  std::vector<Polygon> polygons{ground_under(points)};
  for (int i = 0; i < 8; ++i) {
    const Vec2 center{random.uniform(0, 200), random.uniform(-30, 30)};
    const Vec2 arm = random.uniform(3, 25) * random.direction();
    polygons.push_back({{center - arm, center + arm, center + 0.4 * perpendicular(arm)}});
  }
  return polygons;
}

void fence(Stage& stage) {
  stage.add(Geometry::half_plane({1, 0}), {0, 0});
  stage.add(Geometry::half_plane({-1, 0}), {200, 0});
}

void press_keys(Walker& walker, Random& random) {
  if (random.below(12) == 0) {
    walker.walk = random.uniform(-300, 300);
  }
  if (random.below(15) == 0) {
    walker.jump = random.uniform(50, 450);
  }
  walker.drop = random.below(30) == 0;
}

void scatter_props(Stage& stage, Random& random) {
  for (int i = 0; i < 6; ++i) {
    const Vec2 position{random.uniform(0, 200), random.uniform(-30, 40)};
    stage.add(i % 2 == 0 ? Shape(Circle{6}) : Shape(Box{30, 3}), position,
              i < 3 ? std::optional(upward) : std::nullopt);
  }
}

TEST_P(AtRandom, NeverEndsInsideSolidTerrain) {
  for (std::uint64_t seed = 0; seed < 4; ++seed) {
    Random random(seed);
    Stage stage(body(), {100, -70});
    stage.add(level(cave(random)));
    fence(stage);
    scatter_props(stage, random);
    stage.walker.step_height = random.uniform(0, 6);
    stage.walker.max_slope = random.uniform(0.3, 1.3);

    int grounded = 0;
    for (int tick = 0; tick < 2000; ++tick) {
      press_keys(stage.walker, random);
      stage.tick();
      ASSERT_FALSE(stage.is_inside_solid()) << "seed " << seed << ", tick " << tick;
      ASSERT_LT(stage.feet().y, 56) << "seed " << seed << ", tick " << tick;
      grounded += stage.walker.grounded ? 1 : 0;
    }
    EXPECT_GT(grounded, 0) << "seed " << seed;
  }
}

/// Hills from y = 30 down, nowhere steeper than 1 in 1.5.
Polygon hills(Random& random) {
  std::vector<Vec2> points{{-100, 45}};
  while (points.back().x < 300) {
    const double run = random.uniform(3, 20);
    const double y = points.back().y + run * random.uniform(-0.66, 0.66);
    points.push_back({points.back().x + run, std::clamp(y, 30.0, 60.0)});
  }
  return ground_under(points);
}

TEST_P(AtRandom, LeavesGentleGroundOnlyByJumpingAndNeverSinksIntoIt) {
  for (std::uint64_t seed = 0; seed < 4; ++seed) {
    Random random(seed);
    Stage stage(body(), {100, 0});
    Obstacle& ground = stage.add(level({hills(random)}));
    fence(stage);

    const std::optional<Vec2> one_way = seed % 2 == 0 ? std::optional(upward) : std::nullopt;
    for (int tick = 0; tick < 1500; ++tick) {
      press_keys(stage.walker, random);
      stage.walker.drop = false;
      const bool must_stay = stage.walker.grounded && !stage.walker.jump;
      ground.one_way = one_way;
      stage.tick();

      ground.one_way.reset();
      ASSERT_FALSE(stage.is_inside_solid()) << "seed " << seed << ", tick " << tick;
      ASSERT_TRUE(stage.walker.grounded || !must_stay) << "seed " << seed << ", tick " << tick;
    }
  }
}

TEST_P(AtRandom, StaysInACarThatLurchesAndRocks) {
  const Shape car = level({slab(-40, 0, 40, 1), slab(-40, -41, 40, -40), slab(-41, -41, -40, 1),
                           slab(40, -41, 41, 1), slab(10, -3, 40, 0)});
  for (std::uint64_t seed = 0; seed < 4; ++seed) {
    Random random(seed);
    Stage stage(body(), {0, 0});
    Segment& motion = stage.add(car).shape.segment;
    for (int tick = 0; tick < 600; ++tick) {
      if (random.below(20) == 0) {
        motion.velocity = random.velocity(400);
        motion.spin = random.uniform(-1, 1);
      }
      press_keys(stage.walker, random);
      stage.tick();

      const Vec2 inside = to_local(motion.pose, stage.walker.pose.position);
      ASSERT_TRUE(contains(Aabb{{-40, -40}, {40, 0}}, {inside, inside})) << seed << ", " << tick;
      ASSERT_FALSE(stage.is_inside_solid()) << "seed " << seed << ", tick " << tick;
    }
  }
}

TEST_P(AtRandom, ObstaclesOutsideItsBoxChangeNoBit) {
  Random terrain_random(9);
  const Shape rocks = level(cave(terrain_random));
  const auto trace = [&](bool offers_all) {
    Random random(10);
    Stage stage(body(), {100, -70});
    stage.offers_all = offers_all;
    stage.add(rocks);
    fence(stage);
    scatter_props(stage, random);
    stage.add(Box{60, 4}, {60, 10}).shape.segment.spin = 1;
    stage.add(Box{6, 30}, {-300, 20}).shape.segment.velocity = {40, 0};

    std::vector<Vec2> states;
    for (int tick = 0; tick < 1000; ++tick) {
      press_keys(stage.walker, random);
      stage.tick();
      states.push_back(stage.walker.pose.position);
      states.push_back(stage.walker.velocity);
    }
    return states;
  };
  EXPECT_TRUE(trace(true) == trace(false));
}

}  // namespace
}  // namespace foretick::detail::testing
