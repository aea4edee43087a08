// What happens at a contact, as the program tells it, and scenes that it once got wrong.

#include <gmock/gmock.h>

#include <cmath>

#include "e2e/program.hpp"
#include "scratch_folder.hpp"

namespace foretick::test {
namespace {

class ContactScene : public testing::Test {
 protected:
  /// Entity 1 is a floor whose top is at y = 0.
  [[nodiscard]] std::string on_a_floor(const std::string& entities,
                                       const std::string& commands = "") const {
    return folder.write("scene.json", R"({"settings": {"gravity": [0, -10]}, "entities": [
      {"shape": {"box": {"width": 100, "height": 1}}, "position": [0, -0.5], "motion": "static"},)" +
                                          entities + R"(], "commands": [)" + commands + "]}");
  }

  /// Entities 3 and 4 are crates that fill the room up to a wall at x = 2.4. A hero, 5, walks at
  /// them.
  [[nodiscard]] std::string crates_by_a_wall(const std::string& character) const {
    return on_a_floor(R"(
      {"shape": {"box": {"width": 1, "height": 10}}, "position": [2.9, 5], "motion": "static"},
      {"shape": {"box": {"width": 1.2, "height": 1.2}}, "position": [0.6, 0.6]},
      {"shape": {"box": {"width": 1.2, "height": 1.2}}, "position": [1.8, 0.6]},
      {"shape": {"box": {"width": 0.8, "height": 1.8}}, "position": [-1, 0.9], "motion": "character", "character": )" +
                      character + '}');
  }

  static Json hardest_impact_on(const Json& events, int id) {
    Json hardest{{"impulse", 0.0}};
    for (const Json& event : events) {
      if (event.at("type") == "impact" && (event.at("a") == id || event.at("b") == id) &&
          event.at("impulse") > hardest.at("impulse")) {
        hardest = event;
      }
    }
    return hardest;
  }

  static double top_speed_of(const Json& entity) {
    double top = 0;
    for (const Json& point : entity.at("path")) {
      const Json& velocity = point.at("velocity");
      top = std::max(top, std::hypot(velocity[0].get<double>(), velocity[1].get<double>()));
    }
    return top;
  }

  ScratchFolder folder;
};

TEST_F(ContactScene, ABallUnderAnAnvilCarriesAllItsMomentumBareOrCovered) {
  const std::string scene = on_a_floor(R"(
    {"shape": {"circle": {"radius": 0.25}}, "position": [0, 0.25], "mass": 0.2, "impact_threshold": 100},
    {"shape": {"box": {"width": 1, "height": 1}}, "position": [0, 2], "velocity": [0, -19.5], "mass": 50},
    {"shape": {"circle": {"radius": 0.25}}, "position": [10, 0.25], "mass": 0.2, "impact_threshold": 100},
    {"shape": {"box": {"width": 2, "height": 0.2}}, "position": [10, 0.6], "mass": 0.2},
    {"shape": {"box": {"width": 1, "height": 1}}, "position": [10, 2.2], "velocity": [0, -19.5], "mass": 50})");

  // The floor can stop 50 kg at 20 m/s only through the ball, and nothing has any restitution.
  const Json events = run_for_json({"run", scene, "--ticks", "12", "--events"}).at("events");
  EXPECT_NEAR(hardest_impact_on(events, 2).at("impulse"), 1000, 100);
  EXPECT_NEAR(hardest_impact_on(events, 4).at("impulse"), 1000, 100);
  EXPECT_LT(run_for_json({"run", scene, "--ticks", "6"})["entities"][2]["velocity"][1], 1);
  EXPECT_THAT(run_program({"run", scene, "--ticks", "12", "--events"}).output,
              testing::ContainsRegex("impact +2 +3 .* speed (19|20)"));
}

TEST_F(ContactScene, ACharacterDoesNotLaunchCratesThatAreJammed) {
  const Json entities = run_for_json(
      {"predict", crates_by_a_wall(R"({"walk": 6})"), "--ms", "1000", "--path"})["entities"];
  EXPECT_LT(top_speed_of(entities[2]), 7);
  EXPECT_LT(top_speed_of(entities[3]), 7);
  EXPECT_NEAR(entities[3]["position"][0], 1.8, 0.05);
}

TEST_F(ContactScene, ACharacterWithALimitedPushIsStoppedByThem) {
  const Json entities = run_for_json(
      {"run", crates_by_a_wall(R"({"walk": 6, "push_force": 100})"), "--ticks", "60"})["entities"];
  EXPECT_NEAR(entities[2]["position"][0], 0.6, 0.05);
  EXPECT_NEAR(entities[3]["position"][0], 1.8, 0.05);
  EXPECT_NEAR(entities[4]["position"][0], -0.4, 0.05);
}

TEST_F(ContactScene, ADampedBallSleepsHalfASecondAfterItIsCalm) {
  // 4 / (1 + 0.5 / 60)^n is below a tenth of its radius from n = 806.
  const std::string putt = folder.write("putt.json", R"({"entities": [
    {"shape": {"circle": {"radius": 0.05}}, "velocity": [4, 0], "linear_damping": 0.5}]})");
  EXPECT_EQ(run_for_json({"run", putt, "--ticks", "830"})["entities"][0].at("asleep"), false);
  EXPECT_EQ(run_for_json({"run", putt, "--ticks", "840"})["entities"][0].at("asleep"), true);

  const Json rested = run_for_json({"predict", putt, "--ms", "60000", "--until", "rest"});
  EXPECT_EQ(rested.at("ended_by"), "rest");
  EXPECT_NEAR(rested.at("time_ms"), 836'000.0 / 60, 50);
}

TEST_F(ContactScene, ASensorPartHasEventsOfItsOwn) {
  const std::string scene =
      on_a_floor(R"({"position": [0, 2], "user_data": 9, "shape": {"compound": [
    {"shape": {"circle": {"radius": 0.5}}},
    {"shape": {"circle": {"radius": 0.25}}, "position": [0, -0.5], "sensor": true}]}})");

  const Json output = run_for_json({"run", scene, "--ticks", "40", "--events"});
  const Json& foot = output.at("events").at(0);
  EXPECT_EQ(
      (Json{foot.at("type"), foot.at("sensed"), foot.at("part_a"), foot.at("user_data_a")}).dump(),
      R"(["begin",true,1,9])");
  EXPECT_FALSE(output.at("events").at(1).contains("sensed"));
  EXPECT_NEAR(output.at("events").at(1).at("speed"), std::sqrt(2 * 10 * 1.5), 0.2);
  EXPECT_EQ(output.at("entities").at(1).at("user_data"), 9);
  EXPECT_THAT(run_program({"run", scene, "--ticks", "40", "--events"}).output,
              testing::HasSubstr("sensed by part 1"));
}

TEST_F(ContactScene, DescribeGivesMassBoundsAndContacts) {
  const std::string scene = on_a_floor(
      R"({"name": "ball", "shape": {"circle": {"radius": 0.5}}, "position": [3, 0.6], "mass": 6})");
  EXPECT_THAT(run_program({"describe", scene}).output, testing::HasSubstr("No contacts."));

  const Json output = run_for_json({"describe", scene, "--ms", "510", "--entity", "ball"});
  EXPECT_EQ(output.at("tick"), 30);
  ASSERT_EQ(output.at("entities").size(), 1U);
  const Json& ball = output["entities"][0];
  EXPECT_NEAR(ball.at("mass_data").at("inertia"), 6 * 0.25 / 2, 1e-9);
  EXPECT_NEAR(ball.at("bounds").at("max")[0], 3.5, 1e-6);
  EXPECT_EQ(ball.at("contacts").at(0).at("other"), 1);
  EXPECT_NEAR(ball.at("contacts").at(0).at("impulse"), 6 * 10 / 60.0, 0.02);
  EXPECT_THAT(run_program({"describe", scene, "--ms", "510"}).output,
              testing::ContainsRegex("2 +0 +1 +0 +default +3.0000 .* -1.0000"));
}

TEST(GameRulesScene, IsVerifiedDrawnAndContinuedFromASnapshot) {
  const std::string scene = FORETICK_SOURCE_DIR "/tests/fuzz/seeds/scene/game.json";
  const ScratchFolder folder;
  EXPECT_EQ(run_for_json({"verify", scene, "--ticks", "60"}).at("agree"), true);
  EXPECT_GT(run_for_json({"draw", scene, "--output", folder.path("game.svg")}).at("paths"), 0);

  run_for_json({"run", scene, "--ticks", "4", "--save", folder.path("saved")});
  EXPECT_EQ(run_for_json({"run", folder.path("saved"), "--ticks", "56"}).at("hash"),
            run_for_json({"run", scene, "--ticks", "60"}).at("hash"));
}

}  // namespace
}  // namespace foretick::test
