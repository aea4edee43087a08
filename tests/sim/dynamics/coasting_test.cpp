#include "dynamics/bodies/coasting.hpp"

#include <gtest/gtest.h>

#include "dynamics/bodies/calm.hpp"
#include "workloads/random.hpp"

namespace foretick::detail {
namespace {

/// Now and then a zero of either sign, on which two ways to compute can differ.
double value_or_zero(workloads::Random& random, double most) {
  const std::size_t draw = random.below(8);
  return draw == 0 ? 0.0 : draw == 1 ? -0.0 : random.uniform(-most, most);
}

TEST(Coast, GivesTheBitsOfAFreeLegAndContainsItsFootprint) {
  workloads::Random random(3);
  int coasted = 0;
  for (int trial = 0; trial < 4000; ++trial) {
    const auto vector = [&](double most) {
      return Vec2{value_or_zero(random, most), value_or_zero(random, most)};
    };
    const double size = std::pow(10, random.uniform(-2, 2));
    const Rules rules({.gravity = vector(50)}, {});
    const Profile profile(
        EntitySpec{.shape = trial % 2 == 0 ? Shape(Circle{size}) : Box{size, size},
                   .motion = trial % 3 == 0 ? Motion::kinematic : Motion::dynamic,
                   .gravity_scale = value_or_zero(random, 2)});
    const Kinetics now{vector(std::pow(10, random.uniform(0, 9))), vector(300),
                       value_or_zero(random, 9), value_or_zero(random, 40)};
    ASSERT_TRUE(may_coast(now, profile));

    Leg leg;
    set_free_leg(leg, now, profile, rotation_of(now.angle), rules);
    const Coast coast(now, profile, CoastRules(rules));
    ASSERT_TRUE(contains({unpack(coast.low()), unpack(coast.high())},
                         footprint_of(leg, profile, rules).box));
    if (coast.ends_moving()) {
      Kinetics next;
      coast.finish(now, rules.dt, next);
      ASSERT_TRUE(identical(next, kinetics_after(now, profile, leg, rules))) << trial;
      ++coasted;
    }
  }
  EXPECT_GT(coasted, 3000);
}

}  // namespace
}  // namespace foretick::detail
