#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>

#include "e2e/program.hpp"
#include "scratch_folder.hpp"

namespace foretick::test {
namespace {

// The shooter's kinds of shot are told apart by the speeds that their emitters give them.
double count_at_speeds(const Json& entities, const std::vector<double>& speeds) {
  return static_cast<double>(std::count_if(entities.begin(), entities.end(), [&](const Json& shot) {
    const Json velocity = shot.value("velocity", Json{0, 0});
    const double speed = std::hypot(velocity[0].get<double>(), velocity[1].get<double>());
    return std::ranges::count(speeds, std::round(speed)) > 0;
  }));
}

// Whether the platformer's hero, who is 16 tall, stands at this point of a floor.
bool stands_at(const Json& state, double x, double floor) {
  const Json& position = state.at("position");
  return std::abs(position[0].get<double>() - x) < 1 &&
         std::abs(position[1].get<double>() + 8 - floor) < 0.2;
}

TEST(Shooter, KeepsOverTenThousandShotsOfWhichOneInAHundredFollowsThePlayer) {
  for (const char* ticks : {"240", "360"}) {
    const Json entities = run_for_json({"run", example("shooter"), "--ticks", ticks})["entities"];
    const double pellets = count_at_speeds(entities, {130, 150, 190});
    const double darts = count_at_speeds(entities, {220});
    const double missiles = count_at_speeds(entities, {170});
    EXPECT_GT(pellets, 10'000);
    EXPECT_GT(missiles, 20);
    EXPECT_NEAR((darts + missiles) / pellets, 0.01, 0.003);
  }
}

TEST(Platformer, TheHeroPassesEachLandmarkInTurnAndEndsAtTheFlag) {
  const Json output = run_for_json(
      {"predict", example("platformer"), "--ms", "18000", "--entity", "hero", "--path"});
  const Json& hero = output.at("entities").at(0);
  const Json& path = hero.at("path");

  // The ramp's top, the dip, the stairs' top, the ferry in mid-pit, and the spiral's landings.
  const std::vector<std::pair<double, double>> landmarks{
      {175, 230}, {270, 260}, {370, 228}, {460, 228}, {730, 188}, {590, 148}, {730, 108}};
  auto reached = path.begin();
  for (const auto& landmark : landmarks) {
    reached = std::find_if(reached, path.end(), [&](const Json& point) {
      return stands_at(point, landmark.first, landmark.second);
    });
    ASSERT_TRUE(reached != path.end()) << landmark.first << ", " << landmark.second;
  }

  EXPECT_TRUE(stands_at(hero, 590, 68)) << hero.at("position");
  EXPECT_TRUE(hero.at("grounded").get<bool>());
}

TEST(GameOutput, HasGroundedOnlyForCharactersAndNamesALifetimesEnd) {
  const ScratchFolder folder;
  const std::string scene = folder.write("scene.json", R"({"entities": [
    {"shape": {"circle": {"radius": 1}}, "motion": "character"},
    {"shape": {"circle": {"radius": 1}}, "position": [5, 0]},
    {"shape": {"circle": {"radius": 1}}, "position": [9, 0], "lifetime_ms": 50}]})");

  const Json output = run_for_json({"predict", scene, "--ms", "100", "--events"});
  EXPECT_EQ(output.at("entities").at(0).at("grounded").dump(), "false");
  EXPECT_FALSE(output.at("entities").at(1).contains("grounded"));
  EXPECT_EQ(output.at("events").at(0).at("cause").get<std::string>(), "lifetime");
  EXPECT_THAT(run_program({"predict", scene, "--ms", "100"}).output,
              testing::HasSubstr("airborne"));
}

}  // namespace
}  // namespace foretick::test
