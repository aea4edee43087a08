#include "convert/joint.hpp"

#include <gmock/gmock.h>

#include "foretick/io/scene.hpp"
#include "json/lenient_writer.hpp"
#include "proto/refusal.hpp"
#include "scratch_folder.hpp"

namespace foretick::io {
namespace {

using testing::ElementsAre;
using testing::StartsWith;

// Three discs in a row, and these members.
std::string scene_of_discs(const std::string& members) {
  return R"({"kinds": {"disc": {"shape": {"circle": {"radius": 1}}}}, "entities": [{"kind": "disc"},
    {"kind": "disc", "position": [4, 0]}, {"kind": "disc", "position": [8, 0]}], )" +
         members + "}";
}

World world_with_joints(const std::string& joints) {
  return parse_scene(scene_of_discs(R"("joints": [)" + joints + "]")).world;
}

TEST(SceneJoints, TakeEachFieldAsItIsWritten) {
  const World world = world_with_joints(R"({"id": 7, "name": "elbow", "user_data": 3, "a": 1,
    "b": 2, "anchor": [1, 0], "reference_angle": 0.5, "collide": true, "break_force": 900,
    "break_torque": 80, "revolute": {"limits": {"min": -1, "max": 2},
    "motor": {"speed": 2, "max_force": 50},
    "spring": {"hertz": 4, "damping_ratio": 0.7, "target": 0.25}}})");
  EXPECT_EQ(world.joint(7), (JointSpec{.id = 7,
                                       .name = "elbow",
                                       .user_data = 3,
                                       .a = 1,
                                       .b = 2,
                                       .anchor_a = Vec2{1, 0},
                                       .anchor_b = Vec2{-3, 0},
                                       .reference_angle = 0.5,
                                       .collide = true,
                                       .break_force = 900,
                                       .break_torque = 80,
                                       .kind = Revolute{JointLimits{-1, 2}, JointMotor{2, 50},
                                                        JointSpring{4, 0.7, 0.25}}}));
}

TEST(SceneJoints, AreNumberedApartFromEntitiesAndAvoidIdsGivenLater) {
  const World world = parse_scene(scene_of_discs(R"("joints": [{"name": "x", "b": 1, "weld": {}},
    {"name": "x", "b": 2, "weld": {}}, {"id": 1, "b": 3, "weld": {}}],
    "commands": [{"tick": 5, "add_joint": {"id": 3, "b": 1, "revolute": {}}}])"))
                          .world;
  EXPECT_THAT(world.joints_named("x"), ElementsAre(2, 4));
}

TEST(SceneJoints, ThatAreReadBackMakeTheSameWorld) {
  const World world = world_with_joints(R"(
    {"a": 1, "b": 2, "anchor": [0.1, 0.3], "revolute": {"limits": {"max": 0}}},
    {"b": 1, "prismatic": {"axis": [3, 4], "motor": {"max_force": 0}}},
    {"a": 1, "b": 3, "wheel": {"spring": {"hertz": 4}}},
    {"a": 2, "b": 3, "name": "\"rope\"", "distance": {"limits": {"min": 0, "max": 6}}},
    {"b": 3, "break_force": 9, "weld": {}},
    {"b": 2, "drive": {"max_force": 1, "target": [0, 0], "spring": {"hertz": 2}}},
    {"a": 1, "b": 2, "pulley": {"over_a": [0, 5], "over_b": [4, 5], "ratio": 2}},
    {"a": 1, "b": 2, "gear": {"ratio": -2, "carrier": 3}})");

  std::string written;
  for (const JointSpec& joint : world.joints()) {
    written += detail::write_json(detail::to_message(joint), v1::Joint()) + ',';
  }
  EXPECT_EQ(world_with_joints(written).joints(), world.joints());
  EXPECT_EQ(world_with_joints(written).hash(), world.hash());
}

TEST(SceneJoints, AFaultIsRefusedWithItsPath) {
  const std::vector<std::pair<std::string, std::string>> faults{
      {R"({"b": 1})", "joints[1]: needs a kind"},
      {R"({"weld": {}})", "joints[1].b: "},
      {R"({"b": 7, "weld": {}})", "joints[1].b: "},
      {R"({"a": 7, "b": 1, "weld": {}})", "joints[1].a: "},
      {R"({"id": 0, "b": 1, "weld": {}})", "joints[1].id: must be 1 or more"},
      {R"({"id": 5, "b": 1, "weld": {}})", "joints[1].id: 5 is also the id of joints[0]"},
      {R"({"b": 1, "weld": {}, "gear": {}})", R"(joints[1]: holds both "weld" and "gear")"},
      {R"({"b": 1, "revolut": {}})",
       R"(joints[1]: unknown key "revolut"; did you mean "revolute"?)"},
      {R"({"b": 1, "wheel": {"spring": {"herz": 1}}})",
       R"(joints[1].wheel.spring: unknown key "herz"; did you mean "hertz"?)"},
      {R"({"b": 1, "revolute": {"limits": {"min": 1, "max": -1}}})", "joints[1].revolute.limits"},
      {R"({"b": 1, "prismatic": {"axis": [0, 0]}})", "joints[1].prismatic.axis: "},
      {R"({"a": 1, "b": 2, "pulley": {"over_a": [0, 5]}})", "joints[1].pulley.over_b: "},
      {R"({"a": 1, "b": 2, "gear": {"carrier": 7}})", "joints[1].gear.carrier: "},
  };
  for (const auto& fault : faults) {
    EXPECT_THAT(test::refusal([&] {
                  return world_with_joints(R"({"id": 5, "b": 3, "weld": {}},)" + fault.first);
                }),
                StartsWith(fault.second));
  }
}

TEST(SceneJoints, AFaultInACommandIsRefusedWithItsPath) {
  const std::vector<std::pair<std::string, std::string>> faults{
      {R"({"add_joint": {"b": 1}})", "commands[0].add_joint: needs a kind"},
      {R"({"add_joint": {"b": 1, "weld": {"spring": {"hertz": -1}}}})",
       "commands[0].add_joint.weld.spring.hertz: "},
      {R"({"set_joint": {"id": 1, "revolute": {"limits": {"min": 1, "max": -1}}}})",
       "commands[0].set_joint.revolute.limits"},
      {R"({"set_joint": {"id": 1, "b": 2}})", R"(commands[0].set_joint: unknown key "b")"},
  };
  for (const auto& fault : faults) {
    EXPECT_THAT(test::refusal([&] {
                  return parse_scene(scene_of_discs(R"("commands": [)" + fault.first + "]"));
                }),
                StartsWith(fault.second));
  }
}

TEST(Plans, MayAddChangeAndRemoveJoints) {
  const test::ScratchFolder folder;
  const std::vector<Plan> plans = load_plans(folder.write("plans", R"({"plans": [{"commands": [
    {"add_joint": {"b": 2, "distance": {"length": 3}}},
    {"set_joint": {"id": 4, "collide": false, "no_spring": true, "wheel": {"motor": {"speed": 0}}}},
    {"remove_joint": {"id": 5}}]}]})"));

  const SetJoint change{
      .id = 4, .collide = false, .kind = Wheel{.motor = JointMotor{.speed = 0}}, .no_spring = true};
  EXPECT_THAT(plans.at(0).commands,
              ElementsAre(Command{.action = AddJoint{{.b = 2, .kind = Distance{.length = 3}}}},
                          Command{.action = change}, Command{.action = RemoveJoint{5}}));
}

}  // namespace
}  // namespace foretick::io
