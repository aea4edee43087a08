#include <gmock/gmock.h>

#include <cmath>
#include <map>

#include "e2e/program.hpp"

namespace foretick::test {
namespace {

Json entity_named(const Json& output, const std::string& name) {
  const Json& entities = output.at("entities");
  return *std::find_if(entities.begin(), entities.end(),
                       [&](const Json& entity) { return entity.value("name", "") == name; });
}

TEST(Bridge, TheCarCrossesUprightAndStopsOnTheFarBank) {
  const Json output = run_for_json({"predict", example("bridge"), "--ms", "10000", "--path"});
  const Json car = entity_named(output, "car");

  // The banks' tops are at y = 0, the gap is from x = 0 to 12, and the car stands 1 high.
  double lowest = 1;
  for (const Json& point : car.at("path")) {
    lowest = std::min(lowest, point.at("position")[1].get<double>());
    ASSERT_LT(std::abs(point.at("angle").get<double>()), 0.5) << point;
  }
  EXPECT_NEAR(lowest, 0.2, 0.3);
  EXPECT_NEAR(car.at("position")[0], 17, 3);
  EXPECT_NEAR(car.at("position")[1], 0.9, 0.15);
  EXPECT_NEAR(car.at("velocity")[0], 0, 0.05);
}

TEST(Bridge, ItsHingesStayClosedUnderTheCar) {
  const Json output = run_for_json({"run", example("bridge"), "--ticks", "250"});
  EXPECT_NEAR(entity_named(output, "car").at("position")[0], 6, 2);

  for (const Json& joint : output.at("joints")) {
    if (joint.at("kind") == "revolute") {
      EXPECT_NEAR(joint.at("anchor_a")[0], joint.at("anchor_b")[0], 0.005) << joint;
      EXPECT_NEAR(joint.at("anchor_a")[1], joint.at("anchor_b")[1], 0.005) << joint;
    }
  }
}

TEST(Slingshot, NothingBreaksUntilTheShotStrikesAndThenOnlyTheWeakWelds) {
  const Json output = run_for_json({"predict", example("slingshot"), "--ms", "5000", "--events"});

  std::map<std::string, int> gone;
  for (const Json& joint : output.at("joints")) {
    gone[joint.at("name")] += joint.at("alive") == true ? 0 : 1;
  }
  EXPECT_GE(gone["glue"], 2);
  EXPECT_EQ(gone["footing"] + gone["mortar"], 0);

  // It is let go at 500 ms, and has 12 m to fly at under 25 m/s.
  int breaks = 0;
  for (const Json& event : output.at("events")) {
    if (event.at("type") == "break") {
      ++breaks;
      EXPECT_GT(event.at("time_ms"), 980) << event;
    }
  }
  EXPECT_EQ(breaks, gone["glue"] + gone["nail"]);
  EXPECT_LT(entity_named(output, "roof").at("position")[1], 4.5);
  EXPECT_NEAR(entity_named(output, "battlement").at("position")[1], 3.75, 0.01);
}

}  // namespace
}  // namespace foretick::test
