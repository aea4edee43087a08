#include <gtest/gtest.h>

#include <cmath>
#include <random>

#include "solver/rig.hpp"

namespace foretick::detail {
namespace {

constexpr Box unit_box{1, 1};

Rig stack_of(const std::vector<double>& masses) {
  Rig rig;
  double height = 0.5;
  for (const double mass : masses) {
    rig.add(unit_box, {0, height}, mass);
    height += 1;
  }
  rig.add_floor();
  return rig;
}

/// Runs the rig, and returns how far the body that moved most ends from where it began.
double drift_over(Rig& rig, int ticks) {
  const std::vector<Rig::Body> before = rig.bodies;
  rig.run(ticks);

  double drift = 0;
  for (std::size_t index = 0; index < before.size(); ++index) {
    drift = std::max(drift, length(rig.bodies[index].position - before[index].position));
  }
  return drift;
}

TEST(Resting, TenBoxesStayPutAndStop) {
  Rig rig = stack_of(std::vector<double>(10, 1));
  EXPECT_LT(drift_over(rig, 600), 0.03);
  EXPECT_LT(rig.top_speed(), 1e-4);
}

TEST(Resting, TheFloorCarriesTheWeightWhateverTheMass) {
  for (const double mass : {1e-12, 1.0, 1e18}) {
    Rig rig = stack_of({mass, mass, mass});
    rig.run(120);
    EXPECT_NEAR(rig.contacts[1].impulse / mass, 3 * 10 * Rig::dt, 1e-4);
  }
}

TEST(Resting, ALightBoxCarriesAHundredTimesItsMass) {
  Rig rig = stack_of({1, 100});
  EXPECT_LT(drift_over(rig, 300), 0.005);
  EXPECT_LT(rig.top_speed(), 1e-3);
}

TEST(Resting, LightAndHeavyBoxesStackInTurn) {
  Rig rig = stack_of({1, 100, 1, 100, 1, 100});
  EXPECT_LT(drift_over(rig, 600), 0.03);
  EXPECT_LT(rig.top_speed(), 1e-3);
}

TEST(Resting, APyramidStands) {
  Rig rig;
  rig.add_floor();
  for (int row = 0; row < 20; ++row) {
    for (int column = 0; column < 20 - row; ++column) {
      rig.add(unit_box, {column + 0.5 * row, row + 0.5}, 1);
    }
  }
  EXPECT_LT(drift_over(rig, 240), 0.05);
  EXPECT_LT(rig.top_speed(), 1e-3);
}

TEST(Resting, APlankCarriesMoreBoxesThanThereAreColours) {
  Rig rig;
  rig.add_floor();
  rig.add(Box{150, 1}, {0, 0.5}, 150);
  for (int index = -50; index <= 50; ++index) {
    rig.add(unit_box, {1.4 * index, 1.5}, 1);
  }
  EXPECT_LT(drift_over(rig, 60), 0.005);
  EXPECT_NEAR(rig.contacts[0].impulse, 251 * 10 * Rig::dt, 0.01);
}

TEST(Resting, AHeapComesToRest) {
  Rig rig;
  rig.margin = 0.4;
  rig.add_floor();
  rig.add(Box{2, 60}, {-1, 30}, 0);
  rig.add(Box{2, 60}, {8.2, 30}, 0);

  std::mt19937 random(1);
  for (int row = 0; row < 20; ++row) {
    for (int column = 0; column < 6; ++column) {
      const double jitter = 0.001 * static_cast<double>(random() % 181) - 0.09;
      const Vec2 position{1.2 * (column + 0.5) + jitter, 1.2 * (row + 0.5)};
      rig.add(random() % 2 == 0 ? Shape{unit_box} : Shape{Circle{0.5}}, position, 1);
    }
  }

  rig.run(900);
  EXPECT_LT(rig.top_speed(), 0.01);
  for (const PlainManifold& contact : rig.contacts) {
    EXPECT_GT(contact.points[0].separation, -0.05);
  }
}

TEST(Resting, TouchingWithoutPressingGivesNoImpulse) {
  Rig rig = stack_of({1, 3, 7});
  rig.bodies.pop_back();
  for (Rig::Body& body : rig.bodies) {
    body.velocity = {0.3, -1e6};
  }

  rig.run(1);
  ASSERT_EQ(rig.contacts.size(), 2U);
  EXPECT_EQ(rig.contacts[0].impulse, 0);
  EXPECT_EQ(rig.contacts[1].impulse, 0);
  EXPECT_EQ(rig.bodies[1].velocity.y, -1e6 - 10 * Rig::dt);
}

TEST(Resting, AGapClosesAndNoMore) {
  Rig rig;
  rig.gravity = {};
  rig.add(Circle{0.5}, {0, 0.6}, 1).velocity = {0, -10};
  rig.add_floor();

  rig.run(1);
  EXPECT_NEAR(rig.bodies[0].position.y, 0.5, 1e-6);
  EXPECT_NEAR(rig.contacts[0].impulse, 10, 1e-4);
}

TEST(Friction, ASlidingBoxStopsWhereCoulombSays) {
  Rig rig;
  rig.friction = 0.5;
  rig.add(Box{2, 0.5}, {0, 0.25}, 1).velocity = {5, 0};
  rig.add_floor();

  rig.run(120);
  EXPECT_NEAR(rig.bodies[0].position.x, 5 * 5 / (2 * 0.5 * 10), 0.02);
  EXPECT_LT(rig.top_speed(), 1e-6);
}

TEST(Friction, ASlidingDiscKeepsTwoThirdsOfItsSpeed) {
  Rig rig;
  rig.add(Circle{0.5}, {0, 0.5}, 1).velocity = {6, 0};
  rig.add_floor();

  rig.run(120);
  EXPECT_NEAR(rig.bodies[0].velocity.x, 4, 4 * 0.003);
}

TEST(Friction, RollingIsResistedOnlyOnAMovableBody) {
  for (const double plank_mass : {0, 5}) {
    Rig rig;
    Rig::Body& disc = rig.add(Circle{0.5}, {0, 1.5}, 1);
    disc.velocity = {1, 0};
    disc.spin = -2;
    rig.add(Box{10, 1}, {0, 0.5}, plank_mass);
    rig.add_floor();

    // A torque of k * friction * m * g * r slows a rolling disc by 2/3 * k * friction * g.
    const double slowing = plank_mass > 0 ? 2.0 / 3 * 0.01 * 0.6 * 10 : 0;
    rig.run(120);
    EXPECT_NEAR(rig.bodies[0].velocity.x, 1 - 2 * slowing, 0.002);
  }
}

TEST(Friction, ASlopeHoldsABoxUpToTheAngleOfRepose) {
  for (const double pull : {5.5, 6.5}) {
    Rig rig;
    rig.gravity = {pull, -10};
    rig.add(Box{2, 0.5}, {0, 0.25}, 1);
    rig.add_floor();

    rig.run(120);
    EXPECT_NEAR(rig.bodies[0].velocity.x, 2 * std::max(0.0, pull - 0.6 * 10), 1e-3);
  }
}

TEST(Friction, AMovingFloorCarriesABoxAlong) {
  Rig rig = stack_of({1});
  rig.bodies[1].velocity = {2, 0};

  rig.run(60);
  EXPECT_NEAR(rig.bodies[0].velocity.x, 2, 1e-5);
  EXPECT_EQ(rig.bodies[1].velocity.x, 2);
}

TEST(Parting, TwoDiscsPartAtThePartingSpeedUntilTheyJustClear) {
  Rig rig;
  rig.gravity = {};
  rig.add(Circle{0.5}, {0, 0}, 1);
  rig.add(Circle{0.5}, {0.22, 0}, 3);

  rig.run(10);
  EXPECT_NEAR(rig.bodies[1].position.x - rig.bodies[0].position.x, 0.22 + 3 * 10 * Rig::dt, 1e-6);

  rig.run(20);
  EXPECT_NEAR(rig.bodies[1].position.x - rig.bodies[0].position.x, 1.00005, 0.00005);
  EXPECT_NEAR(rig.bodies[0].position.x + 3 * rig.bodies[1].position.x, 3 * 0.22, 1e-6);
  EXPECT_EQ(rig.top_speed(), 0);
}

TEST(Parting, ASunkenBoxRisesAndRests) {
  Rig rig = stack_of({1, 1});
  rig.bodies[0].position.y -= 0.3;
  rig.bodies[1].position.y -= 0.6;

  rig.run(120);
  EXPECT_NEAR(rig.bodies[0].position.y, 0.5, 0.002);
  EXPECT_NEAR(rig.bodies[1].position.y, 1.5, 0.002);
  EXPECT_LT(rig.top_speed(), 1e-4);
}

TEST(Parting, FortyDiscsOnOnePointSpreadOutWithNoVelocity) {
  for (const double scatter : {0.0, 1e-3}) {
    Rig rig;
    rig.gravity = {};
    for (int index = 0; index < 40; ++index) {
      rig.add(Circle{0.5}, scatter * Vec2{std::cos(index), std::sin(3 * index)}, 1);
    }

    rig.run(600);
    EXPECT_EQ(rig.top_speed(), 0);
    for (const PlainManifold& contact : rig.contacts) {
      ASSERT_GT(contact.points[0].separation, -1e-3);
    }
  }
}

}  // namespace
}  // namespace foretick::detail
