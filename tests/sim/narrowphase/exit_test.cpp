#include <gtest/gtest.h>

#include "narrowphase/encounter.hpp"

namespace foretick::detail::encounters {
namespace {

TEST(Exit, EntriesAndExitsAlternateAsTheOracleSays) {
  RandomShapes random(2);
  int exits = 0;
  for (int trial = 0; trial < 200; ++trial) {
    SCOPED_TRACE(trial);
    const Encounter encounter = random_encounter(random);
    double time = 0;
    while (const auto entry = time_of_entry(encounter.sweep({time, 1}))) {
      ASSERT_TRUE(time == 0 || entry->time > time);
      ASSERT_NO_FATAL_FAILURE(expect_throughout(encounter, {time, entry->time}, entry->time == 0));

      const auto exit = time_of_exit(encounter.sweep({entry->time, 1}));
      time = exit.value_or(1);
      ASSERT_NO_FATAL_FAILURE(expect_throughout(encounter, {entry->time, time}, true));
      if (!exit) {
        break;
      }
      ++exits;
      ASSERT_GT(time, entry->time);
      ASSERT_NEAR(encounter.distance_at(time), 0, tolerance);
    }
  }
  EXPECT_GT(exits, 100);
}

TEST(Exit, MovingFromPieceToPieceIsNoExit) {
  const Compound row{{{Box{2, 2}, {-2, 0}}, {Box{2, 2}}, {Box{2, 2}, {2, 0}}}};
  const Chain upright{{{0, -0.5}, {0, 0.5}}};
  EXPECT_NEAR(time_of_exit(Encounter{{row, {}}, {Circle{0.5}, {{-2, 0}, {10, 0}}}}.sweep()).value(),
              0.55, tolerance);
  EXPECT_NEAR(time_of_exit(Encounter{{row, {}}, {upright, {{-2, 0}, {10, 0}}}}.sweep()).value(),
              0.5, tolerance);

  const Chain road{{{-3, 0}, {-1, 0}, {1, 0.2}, {3, 0}}};
  EXPECT_NEAR(time_of_exit(Encounter{{road, {}}, {upright, {{-2, 0}, {10, 0}}}}.sweep()).value(),
              0.5, tolerance);
}

TEST(Exit, AChainEntersAndLeavesAlongASeam) {
  const Encounter encounter{{Compound{{{Box{2, 2}, {-1, 0}}, {Box{2, 2}, {1, 0}}}}, {}},
                            {Chain{{{0, -0.5}, {0, 0.5}}}, {{0, -2.5}, {0, 10}}}};
  const double entry = time_of_entry(encounter.sweep()).value().time;
  EXPECT_NEAR(entry, 0.1, 10 * tolerance);
  EXPECT_NEAR(time_of_exit(encounter.sweep({entry, 1})).value(), 0.4, 10 * tolerance);
}

TEST(Exit, ASlowPartingOfASpinningShapeIsTimedWell) {
  const Encounter encounter{{Ellipse{2, 2}, {.velocity = {0, 0.01}, .spin = 50}},
                            {Box{10, 2}, {{0, -1.995}}}};
  EXPECT_NEAR(time_of_exit(encounter.sweep()).value(), 0.5, 100 * tolerance);
}

TEST(Exit, ShapesThatOnlyTouchAreOut) {
  for (const Shape& shape : std::vector<Shape>{Box{2, 2}, Circle{1}}) {
    const Encounter encounter{{shape, {}}, {shape, {{2, 0}}}};
    EXPECT_FALSE(time_of_entry(encounter.sweep()));
    EXPECT_EQ(time_of_exit(encounter.sweep()), 0);
  }
}

}  // namespace
}  // namespace foretick::detail::encounters
