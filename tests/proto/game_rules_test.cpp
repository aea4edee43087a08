// Parts, materials, layer pairs and the commands of game rules, as people write them in scenes.

#include <gmock/gmock.h>

#include "foretick/io/scene.hpp"
#include "proto/refusal.hpp"

namespace foretick::io {
namespace {

Action action_written_as(const std::string& action) {
  const std::string scene =
      R"({"kinds": {"spark": {"shape": {"circle": {"radius": 2}}}}, "commands": [{)" + action +
      "}]}";
  return parse_scene(scene).world.snapshot().commands.at(0).action;
}

std::string ball_with_part(const std::string& fields) {
  return R"("entities": [{"shape": {"compound": [{"shape": {"circle": {"radius": 1}}},
                                                 {"shape": {"circle": {"radius": 2}}, )" +
         fields + "}]}}]";
}

TEST(GameRules, APartTakesOnlyTheFieldsThatItGives) {
  const World world =
      parse_scene(
          '{' +
          ball_with_part(
              R"("friction": 0, "layer": "foot", "collides_with": ["floor"], "sensor": true)") +
          '}')
          .world;
  const Part foot{.shape = Circle{2},
                  .friction = 0,
                  .layer = "foot",
                  .collides_with = std::vector<std::string>{"floor"},
                  .sensor = true};
  EXPECT_EQ(world.spec(1).shape, Shape(Compound{{Part{Circle{1}}, foot}}));
}

TEST(GameRules, AnEntityTakesItsMaterialFromItsKindUnlessItGivesZero) {
  const World world = parse_scene(R"({
    "kinds": {"belt": {"shape": {"circle": {"radius": 1}}, "rolling_resistance": 0.25, "surface_speed": -3, "impact_threshold": 7}},
    "entities": [{"kind": "belt", "surface_speed": 0}]})")
                          .world;
  EXPECT_EQ(
      world.spec(1),
      (EntitySpec{.id = 1, .shape = Circle{1}, .rolling_resistance = 0.25, .impact_threshold = 7}));
}

TEST(GameRules, ALayerPairMayGiveOneValueAlone) {
  const World world =
      parse_scene(
          R"({"settings": {"layer_pairs": [{"a": "ball", "b": "cushion", "friction": 0}]}})")
          .world;
  EXPECT_THAT(world.settings().layer_pairs,
              testing::ElementsAre(LayerPair{.a = "ball", .b = "cushion", .friction = 0}));
}

TEST(GameRules, CommandsTakeTheirDefaults) {
  EXPECT_EQ(action_written_as(R"("blast": {"center": [1, 2], "radius": 3, "impulse": 4})"),
            Action(Blast{{1, 2}, 3, 4, 1}));
  EXPECT_EQ(action_written_as(R"("jump": {"id": 1, "speed": 2})"), Action(Jump{1, 2, false}));
  EXPECT_EQ(
      action_written_as(
          R"("set_properties": {"id": 1, "motion": "static", "sensor": false, "on_hit": {"spawn": {"kind": "spark"}}})"),
      Action(SetProperties{.id = 1,
                           .motion = Motion::fixed,
                           .sensor = false,
                           .on_hit = OnHit{.spawn = EntitySpec{.shape = Circle{2}}}}));
}

TEST(GameRules, AFaultNamesItsPath) {
  const auto command = [](const std::string& action) {
    return R"("commands": [{)" + action + "}]";
  };
  const auto entity = [](const std::string& fields) {
    return R"("entities": [{"shape": {"circle": {"radius": 1}}, )" + fields + "}]";
  };
  const auto pairs = [](const std::string& list) {
    return R"("settings": {"layer_pairs": [)" + list + "]}";
  };

  const std::vector<std::pair<std::string, std::string>> faults{
      {ball_with_part(R"("friction": -1)"), "entities[0].shape.compound.parts[1].friction: "},
      {entity(R"("rolling_resistance": -1)"), "entities[0].rolling_resistance: "},
      {entity(R"("impact_threshold": -1)"), "entities[0].impact_threshold: "},
      {entity(R"("character": {"push_force": -1})"), "entities[0].character.push_force: "},
      {pairs(R"({"a": "x"})"), "settings.layer_pairs[0].b: is missing"},
      {pairs(R"({"a": "x", "b": "y", "restitution": 2})"), "settings.layer_pairs[0].restitution: "},
      {pairs(R"({"a": "x", "b": "y", "friction": 1}, {"a": "y", "b": "x", "friction": 2})"),
       "settings.layer_pairs[1]"},
      {command(R"("set_gravity": {})"), "commands[0].set_gravity.gravity: is missing"},
      {command(R"("blast": {"radius": 1})"), "commands[0].blast.center: is missing"},
      {command(R"("blast": {"center": [0, 0], "radius": 1, "falloff": 2})"),
       "commands[0].blast.falloff: "},
      {command(R"("knock_back": {"id": 1})"), "commands[0].knock_back.velocity: is missing"},
      {command(R"("cut_jump": {"speed": 1})"), "commands[0].cut_jump.id: "},
      {command(R"("wake": {})"), "commands[0].wake.id: "},
      {command(R"("set_material": {"id": 1, "rolling_resistance": -1})"),
       "commands[0].set_material.rolling_resistance: "},
      {command(R"("set_properties": {"id": 1, "linear_damping": -1})"),
       "commands[0].set_properties.linear_damping: "},
      {command(R"("set_properties": {"id": 1, "on_hit": {"spawn": {"kind": "x"}}})"),
       "commands[0].set_properties.on_hit.spawn.kind: unknown kind"},
  };
  for (const auto& fault : faults) {
    EXPECT_THAT(test::refusal([&] { return parse_scene('{' + fault.first + '}'); }),
                testing::StartsWith(fault.second));
  }
}

}  // namespace
}  // namespace foretick::io
