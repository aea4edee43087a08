#include <gmock/gmock.h>

#include "e2e/program.hpp"
#include "scratch_folder.hpp"

namespace foretick::test {
namespace {

/// The first plan's shot meets the target at 800 ms, and the second's misses.
class Search : public testing::Test {
 protected:
  [[nodiscard]] std::vector<std::string> with(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), {"predict", scene, "--ms", "2100", "--what-if", plans});
    return arguments;
  }

  ScratchFolder folder;
  std::string scene = folder.write("scene.json", R"({"settings": {"tick_rate": 4},
    "kinds": {"ball": {"shape": {"circle": {"radius": 1}}}},
    "entities": [{"kind": "ball", "name": "target", "position": [10, 0],
                  "on_hit": {"destroy": true, "spawn": {"kind": "ball", "name": "debris", "collidable": false, "lifetime_ms": 500}}}]})");
  std::string plans = folder.write("plans.json", R"({"plans": [
    {"commands": [{"spawn": {"kind": "ball", "name": "shot", "velocity": [10, 0]}}]},
    {"commands": [{"spawn": {"kind": "ball", "name": "shot", "velocity": [0, 10]}}]}]})");
};

TEST_F(Search, EachPlanEndsWithTheTickOfItsEventOrAtTheHorizon) {
  const Json output =
      run_for_json(with({"--until", "begin:shot:target", "--entity", "shot", "--events"}));
  EXPECT_EQ(output.at("ended_by"), "horizon");

  const Json& hit = output.at("branches").at(0);
  EXPECT_EQ(hit.at("ended_by"), "event");
  EXPECT_EQ(hit.at("time_ms"), 1000);
  EXPECT_NEAR(hit.at("events").at(1).at("time_ms"), 800, 1e-6);

  const Json& miss = output.at("branches").at(1);
  EXPECT_EQ(miss.at("ended_by"), "horizon");
  EXPECT_EQ(miss.at("entities").at(0).at("name"), "shot");
  EXPECT_NEAR(miss.at("entities").at(0).at("position")[1], 21, 1e-9);
  EXPECT_THAT(run_program(with({"--until", "destroy"})).output,
              testing::HasSubstr("With plans[0], ended by event at 1000.0000 ms, hash "));
}

TEST_F(Search, NamesWhatLivesToAnEarlyEnd) {
  const Json branches =
      run_for_json(with({"--until", "destroy:1", "--entity", "debris"}))["branches"];
  EXPECT_EQ(branches[0]["entities"][0].at("name"), "debris");
  EXPECT_EQ(branches[0]["entities"][0].at("alive"), true);
  EXPECT_EQ(branches[1]["entities"][0].at("alive"), false);
}

TEST_F(Search, AFaultyEndIsNamed) {
  const std::vector<std::pair<std::string, std::string>> faults{
      {"begni", R"(unknown event "begni"; did you mean "begin"?)"},
      {"begin:1:2:3", "must be rest or EVENT[:ENTITY[:OTHER]]"},
      {"begin:nobody", R"(no entity has the id or name "nobody")"}};
  for (const auto& [end, message] : faults) {
    const Outcome outcome = run_program(with({"--until", end}));
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.errors, testing::HasSubstr("--until: " + message));
  }
}

}  // namespace
}  // namespace foretick::test
