#include "foretick/io/snapshot.hpp"

#include <gmock/gmock.h>

#include <cmath>
#include <set>

#include "foretick/wire/whole_file.hpp"
#include "proto/refusal.hpp"
#include "scratch_folder.hpp"

namespace foretick::io {
namespace {

using testing::HasSubstr;
using Layers = std::vector<std::string>;

std::vector<Behavior> every_behavior() {
  const EntitySpec shot{.shape = Circle{1}, .on_hit = {.spawn = EntitySpec{.shape = Box{2, 3}}}};
  return {Seek{{.id = 1}, 2},
          Seek{{0, "a", 0}, 3, 0},
          Flee{{0, "b", 4}, 5, 6},
          FollowWaypoints{{{1, 2}, {3, 4}}, 5, true},
          Wander{1, 2},
          Accelerate{-1, 2},
          Accelerate{1, 2, 0},
          Emit{},
          Emit{shot, Pattern::aimed, 0, 2, 0, 3, 4, 5, {6, "c", 7}},
          Emit{shot, Pattern::ring},
          Emit{shot, Pattern::spiral},
          Custom{"d", {1, 0.1}}};
}

// No field of it has its default.
EntitySpec unusual_entity(const Shape& shape) {
  return {.id = 5,
          .name = "é",
          .user_data = ~0ULL,
          .shape = shape,
          .position = {0.1, 5e-324},
          .velocity = {3, 4},
          .angle = 5,
          .angular_velocity = 6,
          .motion = Motion::fixed,
          .mass = 7,
          .density = 8,
          .gravity_scale = 0,
          .linear_damping = 9,
          .angular_damping = 10,
          .fixed_rotation = true,
          .restitution = 0.5,
          .friction = 0,
          .sensor = true,
          .layer = "",
          .collides_with = Layers{},
          .group = -2,
          .collidable = false,
          .on_hit = {true, Layers{"a", "b"}, Area{{}, {1, 2}}, EntitySpec{.shape = Circle{3}}},
          .lifetime_ms = 0,
          .behaviors = every_behavior(),
          .inputs = {{"", 0}, {"fire", 1}},
          .one_way = Vec2{},
          .character = {0, 2, -3, 0, true, false},
          .rolling_resistance = 11,
          .surface_speed = -12,
          .impact_threshold = 0};
}

// Each kind with nothing given, and with everything.
std::vector<JointKind> every_joint_kind() {
  const JointLimits limits{0, 1};
  const JointMotor motor{2, 3};
  const JointSpring spring{4, 5, 6};
  return {Revolute{},
          Revolute{JointLimits{}, JointMotor{}, JointSpring{}},
          Revolute{limits, motor, spring},
          Prismatic{},
          Prismatic{Vec2{7, 8}, limits, motor, spring},
          Wheel{},
          Wheel{Vec2{}, limits, motor, spring},
          Distance{},
          Distance{0, limits, motor, spring},
          Weld{},
          Weld{spring},
          Drive{},
          Drive{1, 2, Vec2{3, 4}, 5, Vec2{6, 7}, spring},
          Pulley{},
          Pulley{Vec2{1, 2}, Vec2{3, 4}, 5, 6},
          Gear{},
          Gear{-2, 3}};
}

void add_every_joint(Snapshot& snapshot) {
  const auto add_command = [&](const Action& action) {
    snapshot.commands.push_back({.action = action});
  };
  for (const JointKind& kind : every_joint_kind()) {
    snapshot.joints.push_back({.b = 1, .kind = kind});
    add_command(SetJoint{.id = 1, .kind = kind});
  }
  add_command(AddJoint{{1, "é", 2, 3, 4, Vec2{5, 6}, Vec2{7, 8}, Vec2{}, 0, true, 9, 10, Weld{}}});
  add_command(RemoveJoint{2});
  add_command(SetJoint{3, "", 0, Vec2{}, Vec2{1, 2}, Vec2{3, 4}, 5, false, 6, 7});
  add_command(SetJoint{.no_limits = true, .no_motor = true});
  add_command(SetJoint{.no_limits = true, .no_spring = true});
  add_command(SetJoint{.unbreakable = true});
}

// Each optional field is left out, given as zero, and given as something else.
std::vector<Action> every_game_action() {
  const OnHit on_hit{true, Layers{"a"}, {}, EntitySpec{.shape = Circle{3}}};
  return {SetMaterial{.id = 1, .rolling_resistance = 0, .surface_speed = -2},
          SetProperties{.id = 1, .no_one_way = true},
          SetProperties{1, Motion::dynamic, 0, 0, 0, false, false, Vec2{}, OnHit{}, 0, 0,
                        Character{}, 0, false, true},
          SetProperties{1, Motion::fixed, 2, 3, 4, true, false, Vec2{5, 6}, on_hit, 7, 8,
                        Character{0, 1, 2, 3, false, true}, ~0ULL, false, false, true},
          Wake{1},
          SetGravity{{2, 3}},
          Blast{},
          Blast{{1, 2}, 3, -4, 0, Layers{}},
          Jump{1, 3, true},
          KnockBack{1, {2, 3}},
          CutJump{1, 2}};
}

Snapshot of_everything() {
  const std::vector<LayerPair> pairs{{"a", "b", 0, {}}, {"", "é", {}, 0}, {"c", "c", 1, 2}};
  Snapshot snapshot{.settings = {30, {1, 2}, 3, Bounds{{4, 5}, {6, 7}, Edge::wrap}, false, pairs},
                    .tick = 8,
                    .entities = {{.id = 1, .shape = Circle{1}, .motion = Motion::character},
                                 unusual_entity(Circle{1})},
                    .engine_state = std::string("\0\xFF", 2)};

  const std::vector<Vec2> points{{0, 0}, {1, 0}, {0, 2}};
  for (const Shape& shape : std::vector<Shape>{
           Circle{1}, Box{1, 2}, Radial{3, 4}, Ellipse{5, 6}, Capsule{{1, 2}, {3, 4}, 5},
           Polygon{points}, Chain{points}, Compound{{{Box{1, 2}, {3, 4}, 5}, {Circle{6}}}},
           Compound{{{Circle{1}, {}, 0, 1, 2, 3, 4, 5, "a", Layers{"b", "c"}, true},
                     {Circle{1}, {}, 0, 0, 0, 0, 0, 0, "", Layers{}}}},
           Mask{Bitmap::from_text({"#........", ".......##"}), 2, Vec2{3, 4}},
           Mask{Bitmap::from_text({"."})}}) {
    snapshot.entities.push_back({.shape = shape});
  }

  for (const Action& action : std::vector<Action>{Withdraw{},
                                                  Spawn{{.shape = Circle{2}}},
                                                  Destroy{1},
                                                  SetPosition{1, {2, 3}},
                                                  SetVelocity{1, {}},
                                                  SetAngle{1, 2},
                                                  SetAngularVelocity{1, 3},
                                                  ApplyImpulse{1, {2, 3}},
                                                  ApplyImpulse{1, {2, 3}, Vec2{}},
                                                  ApplyForce{1, {4, 5}, Vec2{6, 7}},
                                                  ApplyTorque{1, 8},
                                                  SetShape{1, Box{1, 2}},
                                                  SetMaterial{1},
                                                  SetMaterial{1, 2, 3, 0, 4},
                                                  SetFilter{1},
                                                  SetFilter{1, "a", Layers{"b"}, 2, false},
                                                  Carve{1, {2, 3}, 4},
                                                  Fill{1, {}, 5},
                                                  SetInput{1, {{"a", 2}}},
                                                  SetBehaviors{1},
                                                  SetBehaviors{1, every_behavior()},
                                                  Walk{1, -2},
                                                  Jump{1, 3},
                                                  Drop{1}}) {
    snapshot.commands.push_back({9, 1, 0, 2, action});
  }
  for (const Action& action : every_game_action()) {
    snapshot.commands.push_back({.action = action});
  }
  add_every_joint(snapshot);
  return snapshot;
}

std::string refusal_of_bytes(const std::string& bytes) {
  return test::refusal([&] { return decode_snapshot(bytes); });
}

// Replaces the last four bytes with the CRC-32 of the others, worked out from its definition.
std::string resealed(std::string bytes) {
  bytes.resize(bytes.size() - 4);
  std::uint32_t crc = ~0U;
  for (const char byte : bytes) {
    crc ^= static_cast<unsigned char>(byte);
    for (int bit = 0; bit < 8; ++bit) {
      crc = (crc >> 1U) ^ ((crc & 1U) * 0xEDB88320U);
    }
  }
  for (unsigned shift = 0; shift < 32; shift += 8) {
    bytes += static_cast<char>(~crc >> shift);
  }
  return bytes;
}

TEST(SnapshotFile, KeepsEveryShapeActionAndField) {
  const Snapshot snapshot = of_everything();
  EXPECT_EQ(decode_snapshot(encode_snapshot(snapshot)), snapshot);

  std::set<std::size_t> shapes;
  for (const EntitySpec& entity : snapshot.entities) {
    shapes.insert(entity.shape.index());
  }
  std::set<std::size_t> actions;
  for (const Command& command : snapshot.commands) {
    actions.insert(command.action.index());
  }
  EXPECT_EQ(shapes.size(), std::variant_size_v<Shape>);
  EXPECT_EQ(actions.size(), std::variant_size_v<Action>);

  std::set<std::size_t> behaviors;
  for (const Behavior& behavior : every_behavior()) {
    behaviors.insert(behavior.index());
  }
  EXPECT_EQ(behaviors.size(), std::variant_size_v<Behavior>);
  EXPECT_EQ(every_joint_kind().back().index() + 1, std::variant_size_v<JointKind>);
}

TEST(SnapshotFile, KeepsTheSignOfZero) {
  const Snapshot snapshot{.entities = {{.shape = Circle{1}, .velocity = {-0.0, 0}, .angle = -0.0}}};
  const EntitySpec entity = decode_snapshot(encode_snapshot(snapshot)).entities.at(0);
  EXPECT_TRUE(std::signbit(entity.velocity.x));
  EXPECT_FALSE(std::signbit(entity.velocity.y));
  EXPECT_TRUE(std::signbit(entity.angle));
}

TEST(SnapshotFile, KeepsTheSignOfZeroInGameLogic) {
  const Snapshot snapshot{
      .entities = {
          {.behaviors = {Wander{1, -0.0}}, .inputs = {{"a", -0.0}}, .character = {.walk = -0.0}}}};
  const EntitySpec entity = decode_snapshot(encode_snapshot(snapshot)).entities.at(0);
  EXPECT_TRUE(std::signbit(std::get<Wander>(entity.behaviors.at(0)).turn_rate));
  EXPECT_TRUE(std::signbit(entity.inputs.at("a")));
  EXPECT_TRUE(std::signbit(entity.character.walk));
}

TEST(SnapshotFile, WritesInputsInOrder) {
  EntitySpec entity;
  for (char letter = 'a'; letter <= 'z'; ++letter) {
    entity.inputs[std::string("input ") + letter] = 1;
  }

  const std::string bytes = encode_snapshot({.entities = {entity}});
  std::size_t place = 0;
  for (const auto& input : entity.inputs) {
    place = bytes.find(input.first, place);
    ASSERT_NE(place, std::string::npos) << input.first;
  }
}

TEST(SnapshotFile, NoticesEveryChangedByteAndEveryCut) {
  const std::string bytes = encode_snapshot(of_everything());
  for (std::size_t at = 0; at < bytes.size(); ++at) {
    std::string changed = bytes;
    changed[at] ^= 0x10;
    EXPECT_TRUE(is_snapshot(changed)) << at;
    EXPECT_THAT(refusal_of_bytes(changed), testing::ContainsRegex("damaged|cut short")) << at;
    EXPECT_THAT(refusal_of_bytes(bytes.substr(0, at)), HasSubstr("cut short")) << at;
  }
}

TEST(SnapshotFile, RefusesOneFromALaterRelease) {
  std::string format = encode_snapshot({});
  std::string revision = format;
  format[8] = 3;
  ++revision[12];
  EXPECT_THAT(refusal_of_bytes(resealed(format)),
              HasSubstr("later release: it has format version 3"));
  EXPECT_THAT(refusal_of_bytes(resealed(revision)), HasSubstr("later release: it has simulation"));
}

TEST(SnapshotFile, HasAFormatThatTheFirstReleaseRefusesOnlyIfItTellsOfJoints) {
  const auto format_of = [](const Snapshot& snapshot) { return encode_snapshot(snapshot).at(8); };
  EXPECT_EQ(format_of({.entities = {{}}, .commands = {{.action = Destroy{1}}}}), 1);
  EXPECT_EQ(format_of({.joints = {{}}}), 2);
  for (const Action& action : std::vector<Action>{AddJoint{}, RemoveJoint{}, SetJoint{}}) {
    EXPECT_EQ(format_of({.commands = {{.action = action}}}), 2);
  }
}

TEST(SnapshotFile, ARefusedSaveLeavesTheOldFile) {
  const test::ScratchFolder folder;
  const std::string file = folder.write("save", "old");
  const Snapshot snapshot{.entities = {{.name = "\xFF", .shape = Circle{1}}}};
  EXPECT_THAT(test::refusal([&] { save_snapshot(snapshot, file); }),
              HasSubstr("save: entities[0].name: must be UTF-8"));
  EXPECT_EQ(folder.read("save"), "old");
}

TEST(SnapshotFile, ReplacesALinksTargetAndKeepsItsPermissions) {
  namespace fs = std::filesystem;
  const test::ScratchFolder folder;
  const auto owner_only = fs::perms::owner_read | fs::perms::owner_write;
  fs::permissions(folder.write("save", "old"), owner_only);
  fs::create_symlink("save", folder.path("link"));

  save_snapshot(of_everything(), folder.path("link"));

  EXPECT_EQ(decode_snapshot(read_file(folder.path("save"))), of_everything());
  EXPECT_EQ(fs::status(folder.path("save")).permissions(), owner_only);
  EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 2);
}

}  // namespace
}  // namespace foretick::io
