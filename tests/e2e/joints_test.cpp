#include <gmock/gmock.h>

#include "e2e/program.hpp"
#include "scratch_folder.hpp"

namespace foretick::test {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;

/// A shelf of 2 kg whose middle is 1 from its weld, and a lamp whose hook is tugged off at tick 10.
class JoinedScene : public testing::Test {
 protected:
  ScratchFolder folder;
  std::string scene = folder.write("scene.json", R"({"settings": {"gravity": [0, -10]},
    "kinds": {"bar": {"shape": {"box": {"width": 2, "height": 0.2}}, "mass": 2}},
    "entities": [{"kind": "bar", "name": "shelf", "position": [1, 0]},
                 {"kind": "bar", "name": "lamp", "position": [9, 0]}],
    "joints": [{"name": "bracket\u001b[2J", "b": 1, "anchor": [0, 0], "weld": {}},
               {"name": "hook", "b": 2, "anchor": [9, 1], "revolute": {}, "break_force": 50}],
    "commands": [{"tick": 10, "apply_force": {"id": 2, "force": [0, -100]}},
                 {"tick": 20, "remove_joint": {"id": 8}}]})");
};

TEST_F(JoinedScene, RunListsTheJointsThatAreLeftWithWhatTheyCarry) {
  const Json joints = run_for_json({"run", scene, "--ticks", "30"}).at("joints");
  ASSERT_EQ(joints.size(), 1U);
  EXPECT_EQ(joints[0].at("name"), "bracket\x1b[2J");
  EXPECT_EQ(joints[0].at("kind"), "weld");
  EXPECT_NEAR(joints[0].at("force"), 20, 0.2);
  EXPECT_NEAR(joints[0].at("torque"), 20, 0.2);
  EXPECT_FALSE(run_for_json({"run", scene, "--ticks", "1", "--summary"}).contains("joints"));
}

TEST_F(JoinedScene, PredictTellsOfABreakAndListsItsJointAsGone) {
  const Json output =
      run_for_json({"predict", scene, "--ms", "500", "--events", "--entity", "lamp"});
  EXPECT_EQ(output.at("joints"), Json::parse(R"([{"id": 2, "name": "hook", "alive": false}])"));

  const Json& event = output.at("events").at(0);
  EXPECT_EQ((Json{event.at("type"), event.at("a"), event.at("b"), event.at("joint")}).dump(),
            R"(["break",0,2,2])");
  EXPECT_EQ(event.at("tick"), 10);
  EXPECT_GE(event.at("force"), 50);
}

TEST_F(JoinedScene, TablesShowJointsAndBreaksAndKeepANameAsText) {
  const std::string text = run_program({"predict", scene, "--ms", "500", "--events"}).output;
  EXPECT_THAT(text, ContainsRegex(R"(1 +bracket\\u001[bB]\[2J +weld +world +1 +(20|19)\.)"));
  EXPECT_THAT(text, ContainsRegex("2 +hook +revolute +gone"));
  EXPECT_THAT(text, ContainsRegex("break +2 +2 .* force "));
  EXPECT_THAT(text, ContainsRegex("skipped +8 +target_missing"));
  EXPECT_THAT(text, Not(HasSubstr("\x1b")));
}

TEST_F(JoinedScene, APlanCanSaveAJointOrAddOne) {
  const std::string plans = folder.write("plans.json", R"({"plans": [
    {"commands": [{"set_joint": {"id": 2, "unbreakable": true}}]},
    {"commands": [{"add_joint": {"id": 3, "name": "tie", "a": 1, "b": 2, "distance": {}}}]}]})");
  const Json output = run_for_json({"predict", scene, "--ms", "500", "--what-if", plans});

  EXPECT_EQ(output.at("joints").size(), 2U);
  EXPECT_EQ(output.at("branches").at(0).at("joints").at(1).at("alive"), true);
  EXPECT_EQ(output.at("branches").at(1).at("joints").at(2).at("name"), "tie");
}

TEST_F(JoinedScene, GoesOnFromASnapshotAndIsVerified) {
  const std::string snapshot = folder.path("saved");
  run_for_json({"run", scene, "--ticks", "5", "--save", snapshot});
  const Json whole = run_for_json({"run", scene, "--ticks", "40"});
  const Json resumed = run_for_json({"run", snapshot, "--ticks", "35"});
  EXPECT_EQ(resumed.at("hash"), whole.at("hash"));
  EXPECT_EQ(resumed.at("joints"), whole.at("joints"));
  EXPECT_EQ(run_for_json({"verify", scene, "--ticks", "40"}).at("hash"), whole.at("hash"));
}

TEST_F(JoinedScene, TheLimitOnJointsNamesItsFlag) {
  const std::string snapshot = folder.path("saved");
  run_for_json({"run", scene, "--ticks", "0", "--save", snapshot});
  for (const std::string& file : {scene, snapshot}) {
    const Outcome outcome = run_program({"run", file, "--ticks", "1", "--max-joints", "1"});
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.errors, HasSubstr("--max-joints raises the limit"));
  }
}

TEST_F(JoinedScene, DrawCountsJointsAndBreaks) {
  const Json report = run_for_json({"draw", scene, "--output", folder.path("a.svg")});
  EXPECT_EQ(report.at("joints"), 2);
  EXPECT_EQ(report.at("breaks"), 1);
  EXPECT_THAT(folder.read("a.svg"), Not(HasSubstr("bracket")));
}

}  // namespace
}  // namespace foretick::test
