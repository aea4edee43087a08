#include <gmock/gmock.h>

#include "foretick/io/scene.hpp"
#include "foretick/io/snapshot.hpp"
#include "proto/refusal.hpp"

namespace foretick::io {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

// A scene with two kinds, the first of which names the second, and these members.
std::string armed_scene(const std::string& members) {
  return R"({"kinds": {
    "gun": {"shape": {"circle": {"radius": 2}}, "motion": "kinematic", "inputs": {"a": 1, "b": 2},
            "behaviors": [{"emit": {"shot": {"kind": "shot", "position": [4, 0]}}}]},
    "shot": {"shape": {"circle": {"radius": 1}}, "lifetime_ms": 500}}, )" +
         members + "}";
}

EntitySpec read_gun(const std::string& fields) {
  const std::string entities = R"("entities": [{"kind": "gun", )" + fields + "}]";
  return parse_scene(armed_scene(entities)).world.snapshot().entities.at(0);
}

std::string refusal_of_kinds(const std::string& kinds) {
  return test::refusal([&] { return parse_scene(R"({"kinds": {)" + kinds + "}}"); });
}

// Kinds k0 to kN, each of which but the last has `guns` emitters of the next.
std::string chain_of_kinds(int links, int guns) {
  std::string kinds;
  for (int link = 0; link <= links; ++link) {
    kinds += "\"k" + std::to_string(link) + R"(": {"shape": {"circle": {}}, "behaviors": [)";
    for (int gun = 0; gun < guns && link < links; ++gun) {
      kinds += R"({"emit": {"shot": {"kind": "k)" + std::to_string(link + 1) + "\"}}},";
    }
    kinds += "]},";
  }
  return kinds;
}

TEST(SceneBehaviors, ReadAsAPlainList) {
  const EntitySpec gun = read_gun(R"("behaviors": [
    {"seek": {"target": {"id": 7}, "speed": 2}},
    {"flee": {"target": {"layer": "a", "range": 3}, "speed": 4, "turn_rate": 0}},
    {"follow_waypoints": {"points": [[1, 2]], "speed": 3, "loop": true}},
    {"wander": {"speed": 5, "turn_rate": 6}},
    {"accelerate": {"acceleration": -1, "turn_rate": 2, "max_speed": 3}},
    {"emit": {"shot": {"shape": {"circle": {"radius": 3}}}, "pattern": "aimed", "count": 2,
              "speed": 3, "interval_ms": 4, "angle": 5, "arc": 6, "turn": 1, "target": {"id": 8}}}])");
  const std::vector<Behavior> expected{
      Seek{{.id = 7}, 2},
      Flee{{0, "a", 3}, 4, 0},
      FollowWaypoints{{{1, 2}}, 3, true},
      Wander{5, 6},
      Accelerate{-1, 2, 3},
      Emit{EntitySpec{.shape = Circle{3}}, Pattern::aimed, 2, 3, 4, 5, 6, 1, {.id = 8}}};
  EXPECT_EQ(gun.behaviors, expected);
}

TEST(SceneBehaviors, ComeFromKindsThatNameOtherKinds) {
  const EntitySpec gun = read_gun(R"("inputs": {"b": 0}, "on_hit": {"spawn": {"kind": "shot"}})");
  EntitySpec shot{.shape = Circle{1}, .lifetime_ms = 500};
  EXPECT_EQ(gun.on_hit.spawn, Prototype(shot));
  shot.position = {4, 0};
  EXPECT_EQ(gun.behaviors, std::vector<Behavior>{Emit{shot}});
  EXPECT_EQ(gun.inputs, (Inputs{{"a", 1}, {"b", 0}}));

  EXPECT_TRUE(read_gun(R"("behaviors": [])").behaviors.empty());
}

TEST(SceneBehaviors, ACharacterKeepsTheDefaultSlope) {
  const EntitySpec gun = read_gun(R"("motion": "character", "character": {"walk": -3})");
  EXPECT_EQ(gun.motion, Motion::character);
  EXPECT_EQ(gun.character, (Character{0.8, 0, -3}));
}

TEST(SceneBehaviors, HaveTheirCommands) {
  const Scene scene = parse_scene(armed_scene(R"("commands": [
    {"set_input": {"id": 1, "values": {"fire": 2}}}, {"set_behaviors": {"id": 2, "behaviors": []}},
    {"walk": {"id": 3, "speed": -4}}, {"jump": {"id": 5, "speed": 6}}, {"drop": {"id": 7}}])"));
  std::vector<Action> actions;
  for (const Command& command : scene.world.snapshot().commands) {
    actions.push_back(command.action);
  }
  EXPECT_EQ(actions, (std::vector<Action>{SetInput{1, {{"fire", 2}}}, SetBehaviors{2}, Walk{3, -4},
                                          Jump{5, 6}, Drop{7}}));
}

TEST(SceneBehaviors, FaultsNameTheirPlace) {
  const std::vector<std::pair<std::string, std::string>> faults{
      {R"("behaviors": [{}])", "behaviors[0]: needs a behaviour"},
      {R"("behaviors": [{"emit": {}}])", "behaviors[0].emit.shot: is missing"},
      {R"("behaviors": [{"emit": {"shot": {"kind": "shoot"}}}])",
       R"(behaviors[0].emit.shot.kind: unknown kind "shoot"; did you mean "shot"?)"},
      {R"("behaviors": [{"emit": {"shot": {"kind": "shot"}, "count": 0}}])",
       "behaviors[0].emit.count: "},
      {R"("behaviors": [{"custom": {"name": "x"}}])", "behaviors[0].custom.name: no behaviour"},
      {R"("on_hit": {"respawn": {"min": [0, 0]}})", "on_hit.respawn.max: is missing"},
      {R"("on_hit": {"spawn": {}})", "on_hit.spawn.shape: is missing"},
      {R"("inputs": {")" + std::string(100'000, 'x') + R"(": 1})", "inputs"},
  };
  for (const auto& fault : faults) {
    EXPECT_THAT(test::refusal([&] { return read_gun(fault.first); }),
                StartsWith("entities[0]." + fault.second));
  }
}

TEST(NestedKinds, CannotFormACycle) {
  EXPECT_EQ(refusal_of_kinds(R"("a": {"on_hit": {"spawn": {"kind": "b"}}},
                                "b": {"behaviors": [{"emit": {"shot": {"kind": "c"}}}]},
                                "c": {"on_hit": {"spawn": {"kind": "b"}}})"),
            R"(kinds.b: kinds cannot form a cycle: "b" spawns "c" spawns "b")");
}

TEST(NestedKinds, AreLimitedInDepthAndNumber) {
  EXPECT_EQ(refusal_of_kinds(chain_of_kinds(8, 1)), "(accepted)");
  EXPECT_THAT(refusal_of_kinds(chain_of_kinds(9, 1)), HasSubstr("may nest 8 deep"));
  EXPECT_THAT(refusal_of_kinds(chain_of_kinds(1000, 1)), StartsWith("kinds.k0: starts too long"));
  EXPECT_THAT(refusal_of_kinds(chain_of_kinds(8, 64)),
              StartsWith("kinds.k6: has more than the limit of 256 nested entities"));
}

TEST(SceneBehaviors, ContinueFromASnapshotFile) {
  World world = parse_scene(armed_scene(R"("settings": {"gravity": [0, 10]}, "entities": [
    {"kind": "gun", "motion": "character", "position": [0, 50], "character": {"walk": 3}},
    {"kind": "gun", "behaviors": [{"wander": {"speed": 9, "turn_rate": 4}},
      {"emit": {"shot": {"kind": "shot", "position": [5, 0]}, "pattern": "spiral", "turn": 0.4,
                "count": 3, "speed": 50, "interval_ms": 100}}]}])"))
                    .world;
  for (int tick = 0; tick < 20; ++tick) {
    world.step();
  }

  World restored = parse_scene(encode_snapshot(world.snapshot())).world;
  for (int tick = 0; tick < 60; ++tick) {
    ASSERT_EQ(restored.hash(), world.hash()) << tick;
    world.step();
    restored.step();
  }
  EXPECT_GT(world.states().size(), 10U);
}

}  // namespace
}  // namespace foretick::io
