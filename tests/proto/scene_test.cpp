#include "foretick/io/scene.hpp"

#include <gmock/gmock.h>

#include "proto/refusal.hpp"
#include "scratch_folder.hpp"

namespace foretick::io {
namespace {

using testing::ElementsAre;
using testing::EndsWith;
using testing::StartsWith;

// A scene with a sound kind, a faulty one, and these members.
std::string scene_with_kinds(const std::string& members) {
  return R"({"kinds": {"bad": {"shape": {"circle": {"radius": 0}}},
    "ball": {"shape": {"circle": {"radius": 1}}, "velocity": [8, 0], "collides_with": ["a"],
             "sensor": true, "friction": 0.25}}, )" +
         members + "}";
}

std::string refusal_of_scene(const std::string& members) {
  return test::refusal([&] { return parse_scene(scene_with_kinds(members)); });
}

TEST(Scene, AnEntitysZeroFalseAndEmptyListOverrideItsKind) {
  const World world = parse_scene(scene_with_kinds(R"("entities": [
    {"kind": "ball", "velocity": [0, 0], "collides_with": [], "sensor": false}])"))
                          .world;
  EXPECT_EQ(world.spec(1), (EntitySpec{.id = 1,
                                       .shape = Circle{1},
                                       .friction = 0.25,
                                       .collides_with = std::vector<std::string>{}}));
}

TEST(Scene, AssignedIdsAvoidThoseGivenLater) {
  const World world = parse_scene(scene_with_kinds(R"("entities": [{"kind": "ball", "name": "x"},
    {"kind": "ball", "name": "x"}, {"kind": "ball", "id": 1}],
    "commands": [{"tick": 5, "spawn": {"kind": "ball", "id": 3}}])"))
                          .world;
  EXPECT_THAT(world.named("x"), ElementsAre(2, 4));
}

TEST(Scene, AFaultIsPutDownToWhereTheValueStands) {
  EXPECT_THAT(refusal_of_scene(R"("entities": [{"kind": "bad"}])"),
              AllOf(StartsWith("kinds.bad.shape.circle.radius: "),
                    EndsWith("(entities[0] takes it from this kind)")));
  EXPECT_THAT(
      refusal_of_scene(R"("commands": [{"destroy": {"id": 1}}, {"spawn": {"kind": "bad"}}])"),
      AllOf(StartsWith("kinds.bad.shape.circle.radius: "),
            EndsWith("(commands[1].spawn takes it from this kind)")));
  EXPECT_THAT(refusal_of_scene(R"("entities": [{"kind": "ball", "friction": -1}])"),
              StartsWith("entities[0].friction: "));
  EXPECT_THAT(refusal_of_scene(R"("settings": {"tick_rate": 0})"),
              StartsWith("settings.tick_rate: "));
}

TEST(Scene, RefusesWhatIsMissingOrRepeated) {
  const std::vector<std::pair<std::string, std::string>> faults{
      {R"("entities": [{}])", "entities[0].shape: is missing"},
      {R"("entities": [{"kind": "boll"}])",
       R"(entities[0].kind: unknown kind "boll"; did you mean "ball"?)"},
      {R"("entities": [{"kind": "ball", "id": 0}])", "entities[0].id: must be 1 or more"},
      {R"("entities": [{"kind": "ball", "id": 4}, {"kind": "ball", "id": 4}])",
       "entities[1].id: 4 is also the id of entities[0]"},
      {R"("commands": [{"tick": 1}])", "commands[0]: needs an action"},
      {R"("commands": [{"set_velocity": {"id": 1}}])", "commands[0].set_velocity.velocity: is"},
  };
  for (const auto& [members, message] : faults) {
    EXPECT_THAT(refusal_of_scene(members), StartsWith(message));
  }
}

TEST(Scene, ErrorsStartWithTheFile) {
  const test::ScratchFolder folder;
  const std::string file = folder.path("absent.json");
  EXPECT_EQ(test::refusal([&] { return load_scene(file); }),
            file + ": cannot be read: No such file or directory");
}

TEST(Plans, MaySpawnTheScenesKinds) {
  const test::ScratchFolder folder;
  const EntitySpec ball{.shape = Circle{2}};
  const auto plans = load_plans(
      folder.write("plans", R"({"plans": [{}, {"commands": [{"spawn": {"kind": "ball"}}]}]})"),
      {{"ball", Kind{ball}}});
  ASSERT_EQ(plans.size(), 2U);
  EXPECT_EQ(plans[1].commands, std::vector{Command{.action = Spawn{ball}}});
}

}  // namespace
}  // namespace foretick::io
