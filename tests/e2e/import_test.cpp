#include <gmock/gmock.h>

#include "e2e/program.hpp"
#include "scratch_folder.hpp"

namespace foretick::test {
namespace {

using testing::HasSubstr;

class ImportCommand : public testing::Test {
 protected:
  ScratchFolder folder;
  std::string map = folder.write("cave.tmx", R"(
    <map orientation="orthogonal" tilewidth="10" tileheight="10"><tileset firstgid="1"/>
      <layer name="Ground" width="2" height="2"><data encoding="csv">0,0,1,1</data></layer>
      <objectgroup name="Marks"><object id="9" name="exit" type="Door" width="20" height="4"/></objectgroup>
    </map>)");
};

TEST_F(ImportCommand, PrintsTheSceneAndSaysWhatItPicked) {
  const Outcome outcome = run_program({"import", map, "--json"});
  EXPECT_EQ(outcome.errors, "foretick: took \"Ground\" as solid, for its name\n");
  EXPECT_EQ(Json::parse(outcome.output), Json::parse(R"({"entities": [
    {"shape": {"box": {"width": 20, "height": 10}}, "position": [10, 15], "motion": "static",
     "layer": "Ground"},
    {"name": "exit", "user_data": 9, "shape": {"box": {"width": 20, "height": 4}},
     "position": [10, 2], "motion": "static", "layer": "Marks", "collidable": false}]})"));
}

TEST_F(ImportCommand, PrintsATableForPeopleAndHowToGetTheScene) {
  const Outcome outcome = run_program({"import", map});
  EXPECT_THAT(outcome.output, HasSubstr("Ground  yes        2        0         1\n"));
  EXPECT_THAT(outcome.output, HasSubstr("--output FILE writes the scene"));
}

TEST_F(ImportCommand, ABallPassesTheMarkAndMeetsTheGround) {
  Json scene = run_for_json({"import", "--solid", "Ground", map});
  scene["entities"].push_back(Json::parse(
      R"({"shape": {"circle": {"radius": 1}}, "position": [10, -11], "velocity": [0, 100]})"));

  const Json hit =
      run_for_json({"predict", folder.write("scene.json", scene.dump()), "--ms", "300", "--events"})
          .at("events")
          .at(0);
  EXPECT_EQ(hit.at("a"), 1);
  EXPECT_NEAR(hit.at("time_ms").get<double>(), 200, 1e-3);
}

TEST_F(ImportCommand, WritesASceneThatRunsButNeverOverTheMap) {
  const std::string scene = folder.path("cave.json");
  EXPECT_THAT(run_program({"import", map, "--output", scene}).output,
              HasSubstr("Ground  yes        2        0         1\n"));
  EXPECT_EQ(run_for_json({"run", scene, "--ticks", "2"}).at("entities").size(), 2U);

  const std::string before = folder.read("cave.tmx");
  EXPECT_EQ(run_program({"import", map, "--output", map}).status, 2);
  EXPECT_EQ(folder.read("cave.tmx"), before);
}

TEST_F(ImportCommand, WritesClassesBesideTheSceneButNeverOverItOrTheMap) {
  EXPECT_THAT(run_program({"import", map}).output, HasSubstr("--annotations FILE writes"));

  const std::string marks = folder.path("marks.json");
  EXPECT_EQ(run_program({"import", map, "--annotations", map}).status, 2);
  EXPECT_EQ(run_program({"import", map, "--annotations", marks, "--output", marks}).status, 2);

  EXPECT_EQ(run_program({"import", map, "--annotations", marks}).status, 0);
  EXPECT_EQ(Json::parse(folder.read("marks.json")).at("entities"), Json::parse(R"([{"id": 2,
    "name": "exit", "user_data": 9, "position": [10, 2], "class": "Door", "properties": {}}])"));
}

}  // namespace
}  // namespace foretick::test
