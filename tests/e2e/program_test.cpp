#include "e2e/program.hpp"

#include <gmock/gmock.h>

#include "scratch_folder.hpp"

namespace foretick::test {
namespace {

using testing::HasSubstr;

class Program : public testing::Test {
 protected:
  ScratchFolder folder;
  std::string scene = folder.write("scene.json", R"({"settings": {"tick_rate": 4},
    "kinds": {"ball": {"shape": {"circle": {"radius": 1}}}},
    "entities": [{"kind": "ball", "name": "=A1", "velocity": [2, 0]}],
    "commands": [{"tick": 4, "spawn": {"kind": "ball", "name": "late", "position": [0, 9]}}]})");
};

TEST_F(Program, PrintsATableForPeople) {
  EXPECT_EQ(run_program({"predict", scene, "--ms", "500", "--entity", "1"}).output,
            "500 ms after tick 0\n\n"
            "id  name       x       y      vx      vy   angle\n"
            " 1  =A1   1.0000  0.0000  2.0000  0.0000  0.0000\n");
}

TEST_F(Program, ItsVersionNamesTheSimulationRevision) {
  EXPECT_THAT(run_program({"--version"}).output,
              testing::MatchesRegex("foretick [0-9.]+, simulation revision [0-9]+\n"));
}

TEST_F(Program, PrintsPathsAsCsv) {
  EXPECT_EQ(run_program({"predict", scene, "--ms", "375", "--csv"}).output,
            "id,name,time_ms,x,y,vx,vy,angle,jump\n"
            "1,\"'=A1\",0,0,0,2,0,0,0\n"
            "1,\"'=A1\",250,0.5,0,2,0,0,0\n"
            "1,\"'=A1\",375,0.75,0,2,0,0,0\n");
}

TEST_F(Program, FindsByNameAnEntityThatIsSpawnedOnTheWay) {
  const Json entities =
      run_for_json({"predict", "--entity", "late", scene, "--ms", "2000"})["entities"];
  ASSERT_EQ(entities.size(), 1U);
  EXPECT_EQ(entities[0].at("position").dump(), "[0.0,9.0]");
}

TEST_F(Program, ANameLeavesOutThoseThatAreSpawnedLater) {
  const std::string twins = folder.write("twins.json", R"({"settings": {"tick_rate": 4},
    "kinds": {"ball": {"shape": {"circle": {"radius": 1}}, "name": "twin"}},
    "commands": [{"tick": 1, "spawn": {"kind": "ball", "id": 7}},
                 {"tick": 2, "spawn": {"kind": "ball", "id": 8, "position": [0, 9]}}]})");
  const auto count_at = [&](const std::string& ms) {
    return run_for_json({"predict", twins, "--ms", ms, "--entity", "twin"})["entities"].size();
  };

  EXPECT_EQ(count_at("500"), 1U);
  EXPECT_EQ(count_at("501"), 2U);
  EXPECT_THAT(run_program({"predict", twins, "--ms", "250", "--entity", "twin"}).errors,
              HasSubstr(R"("twin" by that time)"));
  const Outcome drawn = run_program(
      {"draw", twins, "--ms", "500", "--entity", "twin", "--output", folder.path("twins.svg")});
  EXPECT_EQ(drawn.status, 0) << drawn.errors;
}

TEST_F(Program, NamesWhatABehaviourSpawnsAndWhatTakesOverAnId) {
  const std::string changing = folder.write("changing.json", R"({"settings": {"tick_rate": 4},
    "kinds": {"ball": {"shape": {"circle": {"radius": 1}}, "collides_with": []}},
    "entities": [{"kind": "ball", "name": "old"},
                 {"kind": "ball", "behaviors": [{"emit": {"pattern": "ring", "count": 3, "speed": 9,
                   "interval_ms": 9000, "shot": {"kind": "ball", "name": "shot"}}}]}],
    "commands": [{"tick": 1, "destroy": {"id": 1}},
                 {"tick": 2, "spawn": {"kind": "ball", "id": 1, "name": "new"}}]})");

  const Json entities = run_for_json(
      {"predict", changing, "--ms", "1000", "--entity", "1", "--entity", "shot"})["entities"];
  ASSERT_EQ(entities.size(), 4U);
  EXPECT_EQ(entities[0].at("name"), "new");
  EXPECT_EQ(entities[3].at("name"), "shot");
}

TEST_F(Program, ChoosesAnEntityThatOnlyOnePlanHas) {
  const std::string plans = folder.write("plans.json", R"({"plans": [{"commands": []},
    {"commands": [{"spawn": {"kind": "ball", "name": "guest", "position": [0, -9]}}]}]})");
  const Json answer =
      run_for_json({"predict", scene, "--ms", "500", "--entity", "guest", "--what-if", plans});

  EXPECT_EQ(answer["entities"][0].at("alive"), false);
  EXPECT_EQ(answer["branches"][0]["entities"][0].at("alive"), false);
  EXPECT_EQ(answer["branches"][1]["entities"][0].at("position").dump(), "[0.0,-9.0]");
}

TEST_F(Program, AWhatIfEqualsASceneThatHadThePlansCommands) {
  const std::string turn = R"({"tick": 1, "set_velocity": {"id": 1, "velocity": [0, 4]}})";
  const std::string plans =
      folder.write("plans", R"({"plans": [{}, {"commands": [)" + turn + "]}]}");
  Json turned = Json::parse(folder.read("scene.json"));
  turned["commands"].push_back(Json::parse(turn));

  const Json output = run_for_json({"predict", scene, "--ms", "625", "--what-if", plans});
  const Json& branches = output.at("branches");
  ASSERT_EQ(branches.size(), 2U);
  EXPECT_EQ(branches[0].at("entities").dump(), output.at("entities").dump());
  EXPECT_EQ(branches[1].at("entities").at(0).at("position").dump(), "[0.5,1.5]");
  EXPECT_EQ(
      branches[1].at("hash").dump(),
      run_for_json({"run", folder.write("turned", turned.dump()), "--ticks", "2"})["hash"].dump());
}

TEST_F(Program, AFaultyPlanIsNamed) {
  const std::string plans =
      folder.write("plans", R"({"plans": [{}, {"commands": [{"destroy": {}}]}]})");
  EXPECT_THAT(run_program({"predict", scene, "--ms", "1", "--what-if", plans}).errors,
              HasSubstr(plans + ": plans[1].commands[0].destroy.id"));
}

TEST_F(Program, ASummaryHasStatisticsButNoEntities) {
  const Json output = run_for_json({"run", scene, "--ticks", "010", "--summary"});
  EXPECT_EQ(output.at("tick").get<int>(), 10);
  EXPECT_FALSE(output.contains("entities"));
  EXPECT_GT(output.at("stats").at("step_ms").get<double>(), 0);
}

TEST_F(Program, TheSlowestStepLiesBetweenTheMeanAndTheSum) {
  for (const int ticks : {0, 1, 10}) {
    const Json stats = run_for_json({"run", scene, "--ticks", std::to_string(ticks)}).at("stats");
    const auto slowest = stats.at("slowest_step_ms").get<double>();
    const auto sum = stats.at("step_ms").get<double>();
    EXPECT_GE(slowest * ticks, sum * (1 - 1e-12));
    EXPECT_TRUE(ticks > 1 ? slowest < sum : slowest == sum) << stats;
  }
}

TEST_F(Program, RefusesBadUsageAndInputWithStatusTwo) {
  const std::string before = folder.read("scene.json");
  const std::vector<std::pair<std::vector<std::string>, std::string>> faults{
      {{}, "a subcommand is required"},
      {{"walk"}, "walk"},
      {{"run", scene}, "--ticks is required"},
      {{"run", scene, "--ticks", "-1"}, "--ticks: must be a whole number"},
      {{"run", scene, "--ticks", "1", "--threads", "0"}, "--threads: must be"},
      {{"run", scene, "--ticks", "1", "--save", scene}, "is the scene itself"},
      {{"run", scene, "--ticks", "1", "--save", folder.path("no/save")}, "does not exist"},
      {{"run", scene, "--ticks", "9", "--max-entities", "1"}, "--max-entities raises the limit"},
      {{"predict", scene, "--ms", "nan"}, "--ms: must be a number"},
      {{"predict", scene, "--ms", "3e10"}, "--max-horizon raises the limit"},
      {{"predict", scene, "--ms", "1", "--entity", "x\ny"}, R"(id or name "x\u000ay")"},
      {{"predict", scene, "--ms", "1", "--csv", "--json"}, "--csv"},
      {{"overlaps", folder.path()}, "Is a directory"},
  };
  for (const auto& [arguments, message] : faults) {
    const Outcome outcome = run_program(arguments);
    EXPECT_EQ(outcome.status, 2) << message;
    EXPECT_THAT(outcome.errors, HasSubstr(message));
    EXPECT_EQ(outcome.output, "");
  }
  EXPECT_EQ(folder.read("scene.json"), before);
}

TEST_F(Program, NoticesAFailedWrite) {
  const Outcome outcome = run_program({"overlaps", scene}, "/dev/full");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.errors, HasSubstr("standard output: cannot be written"));
}

TEST_F(Program, HelpShowsOptionsAndAnExample) {
  const Outcome outcome = run_program({"predict", "--help"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.output, AllOf(HasSubstr("--ms MS"), HasSubstr("Example:")));
}

class Example : public testing::TestWithParam<const char*> {
 protected:
  std::string scene = example(GetParam());
};

TEST_P(Example, StartsApartAndComesToBlows) {
  EXPECT_EQ(run_for_json({"overlaps", scene})["pairs"].dump(), "[]");
  EXPECT_THAT(run_program({"predict", scene, "--ms", "3000", "--events"}).output,
              HasSubstr("begin"));
}

TEST_P(Example, ContinuesFromASnapshotBitForBitOnOtherThreads) {
  const ScratchFolder folder;
  const std::string save = folder.path("save");
  run_for_json({"run", scene, "--ticks", "30", "--save", save, "--threads", "2"});

  Json resumed = run_for_json({"run", save, "--ticks", "150", "--threads", "8"});
  Json straight = run_for_json({"run", scene, "--ticks", "180", "--threads", "1"});
  resumed.erase("stats");
  straight.erase("stats");
  EXPECT_EQ(resumed.dump(), straight.dump());
}

TEST_P(Example, Verifies) {
  const Json verdict = run_for_json({"verify", scene, "--ticks", "90"});
  EXPECT_TRUE(verdict.at("agree").get<bool>());
  EXPECT_EQ(verdict.at("hash").dump(),
            run_for_json({"run", scene, "--ticks", "90"})["hash"].dump());
}

INSTANTIATE_TEST_SUITE_P(Scenes, Example,
                         testing::Values("pool", "red_blue", "boss", "shooter", "platformer"),
                         [](const auto& instance) { return std::string(instance.param); });

}  // namespace
}  // namespace foretick::test
