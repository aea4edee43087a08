// What a world does with joints, apart from solving them.

#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include "foretick/verify.hpp"
#include "workloads/trace.hpp"

namespace foretick::workloads {
namespace {

/// Entities 1 to 3 float in a row, and 4 is static.
class JointedWorld : public testing::Test {
 protected:
  JointedWorld() {
    for (const double x : {0, 4, 8}) {
      world.spawn({.shape = Box{1, 1}, .position = {x, 0}, .linear_damping = 1});
    }
    world.spawn({.shape = Box{1, 1}, .position = {0, 3}, .motion = Motion::fixed});
  }

  template <class Call>
  static std::string field_refused_by(const Call& call) {
    try {
      call();
    } catch (const Error& error) {
      return error.field();
    }
    return "nothing";
  }

  std::string refused_field(const JointSpec& joint) {
    return field_refused_by([&] { world.add_joint(joint); });
  }

  /// One of each kind, with every part.
  void add_every_kind() {
    const JointLimits limits{-1, 9};
    const JointMotor motor{0.5, 7};
    const JointSpring spring{2, 0.5};
    for (const JointKind& kind : std::vector<JointKind>{
             Revolute{limits, motor, spring}, Prismatic{Vec2{3, 4}, limits, motor, spring},
             Wheel{{}, JointLimits{.max = 2}, motor, spring}, Distance{{}, limits, motor, spring},
             Weld{spring}, Drive{.max_force = 3, .spring = spring},
             Pulley{Vec2{0, 5}, Vec2{4, 5}, 2}, Gear{-2, 3}}) {
      world.add_joint({.name = "all", .user_data = 9, .a = 1, .b = 2, .kind = kind});
    }
  }

  std::vector<EntityId> awake() const {
    std::vector<EntityId> ids;
    for (const EntityId id : {1U, 2U, 3U}) {
      if (world.contains(id) && !world.state(id).asleep) {
        ids.push_back(id);
      }
    }
    return ids;
  }

  World world;
};

using Ids = std::vector<std::uint64_t>;

TEST_F(JointedWorld, JointsAreNumberedApartFromEntities) {
  EXPECT_EQ(world.add_joint({.b = 1}), 1U);
  EXPECT_EQ(world.add_joint({.id = 7, .name = "door", .a = 1, .b = 2}), 7U);
  world.schedule({.tick = 5, .action = AddJoint{{.id = 20, .b = 3}}});
  EXPECT_EQ(world.add_joint({.a = 3, .b = 2}), 21U);
  EXPECT_EQ(error_of([&] { world.add_joint({.id = 7, .b = 3}); }), ErrorCode::already_exists);
  EXPECT_EQ(world.joints_of(2), (Ids{7, 21}));
  EXPECT_EQ(world.joints_named("door"), Ids{7});

  world.remove_joint(21);
  EXPECT_EQ(error_of([&] { world.remove_joint(21); }), ErrorCode::not_found);
  EXPECT_EQ(World::restore(world.snapshot()).add_joint({.b = 3}), 22U);

  world.schedule({.source = 3, .sequence = 8, .action = AddJoint{{.b = 2}}});
  world.step();
  EXPECT_EQ(world.joint(spawned_id(3, 8)).b, 2U);
}

TEST_F(JointedWorld, ABadJointIsRefusedWithItsPath) {
  const std::uint64_t hash = world.hash();
  const std::vector<std::pair<JointSpec, std::string>> cases = {
      {{.a = 1}, "b"},
      {{.a = 1, .b = 7}, "b"},
      {{.a = 7, .b = 1}, "a"},
      {{.a = 1, .b = 1}, "b"},
      {{.id = first_derived_id, .b = 1}, "id"},
      {{.b = 1, .anchor = Vec2{NAN, 0}}, "anchor"},
      {{.b = 1, .anchor = Vec2{}, .anchor_b = Vec2{}}, "anchor"},
      {{.b = 1, .reference_angle = NAN}, "reference_angle"},
      {{.b = 1, .break_force = -1}, "break_force"},
      {{.b = 1, .kind = Revolute{.limits = {{1, -1}}}}, "revolute.limits"},
      {{.b = 1, .kind = Revolute{.motor = {{.speed = 1}}}}, "revolute.motor.max_force"},
      {{.b = 1, .kind = Prismatic{Vec2{}}}, "prismatic.axis"},
      {{.b = 1, .kind = Wheel{.spring = {{0}}}}, "wheel.spring.hertz"},
      {{.b = 1, .kind = Weld{JointSpring{1, 1, NAN}}}, "weld.spring.target"},
      {{.b = 1, .kind = Distance{-1}}, "distance.length"},
      {{.b = 1, .kind = Drive{.target = Vec2{}}}, "drive.spring"},
      {{.b = 1, .kind = Drive{.velocity = Vec2{1, 0}, .spring = {{1}}}}, "drive.velocity"},
      {{.a = 1, .b = 2, .kind = Pulley{Vec2{}}}, "pulley.over_b"},
      {{.a = 1, .b = 2, .kind = Gear{0}}, "gear.ratio"},
      {{.a = 1, .b = 2, .kind = Gear{1, 2}}, "gear.carrier"},
      {{.a = 1, .b = 2, .kind = Gear{1, 7}}, "gear.carrier"}};
  for (const auto& [joint, field] : cases) {
    EXPECT_EQ(refused_field(joint), field);
  }
  const Command crossed{.action = SetJoint{.id = 1, .kind = Wheel{.limits = {{1, -1}}}}};
  EXPECT_EQ(field_refused_by([&] { world.schedule(crossed); }),
            "commands[0].set_joint.wheel.limits");
  EXPECT_EQ(world.hash(), hash);
  EXPECT_EQ(world.add_joint({.b = 1}), 1U);
}

TEST_F(JointedWorld, DefaultsAreResolvedAsTheEntitiesStand) {
  world.apply(SetAngle{1, std::numbers::pi / 2});
  const JointId hinge = world.add_joint({.a = 1, .b = 2, .anchor = Vec2{3, 0}});
  EXPECT_NEAR(world.joint(hinge).anchor_a.value().y, -3, 1e-12);
  EXPECT_EQ(world.joint(hinge).anchor_b, (Vec2{-1, 0}));
  EXPECT_EQ(world.joint(hinge).reference_angle, -std::numbers::pi / 2);
  EXPECT_EQ(world.joint_state(hinge).coordinate, 0);

  const JointId rod = world.add_joint({.a = 4, .b = 2, .kind = Distance{.spring = {{1}}}});
  EXPECT_EQ(world.joint(rod).kind, JointKind(Distance{5, {}, {}, JointSpring{1, 0, 5}}));
  const JointId rope = world.add_joint({.a = 2, .b = 3, .kind = Pulley{{{4, 1}}, {{8, 2}}, 3}});
  EXPECT_EQ(std::get<Pulley>(world.joint(rope).kind).length, 7);
  const JointId slider = world.add_joint({.b = 3, .kind = Prismatic{Vec2{0, -2}}});
  const JointId gear = world.add_joint({.a = 1, .b = 2, .kind = Gear{-2, 3}});

  world.apply(SetAngle{2, 7});
  world.apply(SetAngle{3, 1});
  world.apply(SetPosition{3, {8, 0.5}});
  EXPECT_NEAR(world.joint_state(hinge).coordinate, 7, 1e-12);
  EXPECT_EQ(world.joint_state(rod).coordinate, 5);
  EXPECT_EQ(world.joint_state(rope).coordinate, -1.5);
  EXPECT_EQ(world.joint_state(slider).coordinate, -0.5);
  EXPECT_NEAR(world.joint_state(gear).coordinate, (7 - 1) + 2 * (0 - 1), 1e-12);
}

TEST_F(JointedWorld, AJointReachesAcrossTheSeam) {
  World torus({.bounds = Bounds{{0, 0}, {10, 10}, Edge::wrap}});
  torus.spawn({.shape = Circle{0.2}, .position = {9.5, 5}});
  torus.spawn({.shape = Circle{0.2}, .position = {0.5, 5}});
  const JointState rod = torus.joint_state(torus.add_joint({.a = 1, .b = 2, .kind = Distance{}}));
  EXPECT_EQ(rod.coordinate, 1);
  EXPECT_EQ(rod.anchor_a, (Vec2{-0.5, 5}));
  EXPECT_EQ(torus.joint(torus.add_joint({.a = 1, .b = 2})).anchor_a, (Vec2{1, 0}));
}

TEST_F(JointedWorld, AChangeTouchesOnlyTheFieldsThatItGives) {
  world.add_joint(
      {.b = 1, .break_force = 5, .kind = Wheel{{}, {{-1, 1}}, {{2, 50}}, JointSpring{4, 0.7}}});
  JointSpec expected = world.joint(1);
  auto& wheel = std::get<Wheel>(expected.kind);

  world.apply(SetJoint{.id = 1, .kind = Wheel{.motor = {{.speed = -3}}}});
  wheel.motor = {-3, 50};
  EXPECT_EQ(world.joint(1), expected);

  world.apply(SetJoint{.id = 1, .collide = true, .no_limits = true, .unbreakable = true});
  wheel.limits.reset();
  expected.break_force.reset();
  expected.collide = true;
  EXPECT_EQ(world.joint(1), expected);

  EXPECT_EQ(field_refused_by([&] { world.apply(SetJoint{.id = 1, .kind = Weld{}}); }), "weld");
  EXPECT_EQ(world.joint(1), expected);
}

TEST_F(JointedWorld, ANewRatioHoldsFromWhereTheEntitiesStand) {
  world.apply(SetAngle{1, 50});
  world.add_joint({.a = 1, .b = 2, .kind = Gear{2}});
  world.add_joint({.a = 1, .b = 2, .kind = Pulley{{{0, 5}}, {{4, 5}}}});
  world.apply(SetJoint{.id = 1, .kind = Gear{3}});
  world.apply(SetJoint{.id = 2, .kind = Pulley{.ratio = 3}});
  EXPECT_EQ(world.joint_state(1).coordinate, 0);
  EXPECT_EQ(world.joint_state(2).coordinate, 0);
}

TEST_F(JointedWorld, ACommandThatCannotActIsSkipped) {
  world.add_joint({.b = 1});
  for (const Action& action :
       std::vector<Action>{AddJoint{{.id = 1, .b = 2}}, RemoveJoint{2}, SetJoint{3},
                           SetJoint{.id = 1, .kind = Weld{}}, AddJoint{{.id = 4, .b = 9}}}) {
    world.schedule({.action = action});
  }
  using Skip = std::tuple<Cause, EntityId, JointId>;
  std::vector<Skip> skips;
  for (const Event& event : of_type(run(world, 1).events, EventType::skipped)) {
    skips.emplace_back(event.cause, event.a, event.joint);
  }
  EXPECT_EQ(skips, (std::vector<Skip>{{Cause::id_taken, 0, 1},
                                      {Cause::unsuitable, 0, 1},
                                      {Cause::target_missing, 0, 2},
                                      {Cause::target_missing, 0, 3},
                                      {Cause::target_missing, 9, 4}}));
  EXPECT_EQ(world.joint_count(), 1U);
}

TEST_F(JointedWorld, AJointGoesWithAnyOfItsEntities) {
  world.add_joint({.a = 1, .b = 2, .kind = Gear{1, 3}});
  for (const EntityId id : {1U, 2U, 3U}) {
    World copy = world;
    run(copy, static_cast<Tick>(id - 1) * 25);  // Not worked in yet, then awake, then asleep.
    copy.destroy(id);
    copy.spawn({.id = id, .shape = Circle{1}, .position = {0, -9}});
    EXPECT_TRUE(copy.joints().empty());
  }

  const EntityId brief = world.spawn({.shape = Circle{1}, .position = {0, -9}, .lifetime_ms = 1});
  const JointId rope = world.add_joint({.a = brief, .b = 1, .kind = Distance{}});
  world.step();
  EXPECT_FALSE(world.contains_joint(rope));
  EXPECT_TRUE(world.contains_joint(1));
}

TEST_F(JointedWorld, WakingSpreadsAlongJointsButNotThroughWhatIsStatic) {
  world.add_joint({.a = 1, .b = 2});
  world.add_joint({.a = 4, .b = 1});
  world.add_joint({.a = 4, .b = 3});
  run(world, 60);
  const World asleep = world;
  const auto woken_by = [&](const Action& action) {
    world = asleep;
    world.apply(action);
    return awake();
  };

  EXPECT_EQ(woken_by(SetJoint{.id = 1, .collide = false}), Ids{});
  EXPECT_EQ(woken_by(SetVelocity{2, {1, 0}}), (Ids{1, 2}));
  EXPECT_EQ(woken_by(SetJoint{.id = 2, .collide = true}), (Ids{1, 2}));
  EXPECT_EQ(woken_by(RemoveJoint{3}), Ids{3});
  EXPECT_EQ(woken_by(AddJoint{{.b = 2}}), (Ids{1, 2}));
  EXPECT_EQ(woken_by(SetPosition{4, {0, 4}}), (Ids{1, 2, 3}));
  EXPECT_EQ(woken_by(Destroy{1}), Ids{2});
}

TEST_F(JointedWorld, JoinedEntitiesOverlapOnlyIfTheyCollide) {
  world.apply(SetPosition{2, {0.5, 0}});
  world.add_joint({.a = 2, .b = 1});
  EXPECT_TRUE(world.overlaps().pairs.empty());
  world.apply(SetJoint{.id = 1, .collide = true});
  EXPECT_EQ(world.overlaps().pairs.size(), 1U);
}

TEST_F(JointedWorld, TheirNumberIsLimited) {
  world.set_options({.limits = {.max_joints = 1}});
  world.add_joint({.b = 1});
  EXPECT_EQ(error_of([&] { world.add_joint({.b = 2}); }), ErrorCode::limit_exceeded);

  world.schedule({.action = AddJoint{{.b = 2}}});
  EXPECT_EQ(error_of([&] { world.step(); }), ErrorCode::limit_exceeded);
  EXPECT_EQ(world.tick(), 0);
  EXPECT_EQ(error_of([&] { return World::restore(world.snapshot(), {.limits{.max_joints = 0}}); }),
            ErrorCode::limit_exceeded);
}

TEST_F(JointedWorld, CompareNamesTheJointThatDiffers) {
  add_every_kind();
  World other = world;
  other.apply(SetJoint{.id = 6, .user_data = 1});
  const Divergence divergence = compare(world, other).value();
  EXPECT_EQ(divergence.entity, 0U);
  EXPECT_EQ(divergence.joint, 6U);
  EXPECT_NE(world.hash(), other.hash());
  EXPECT_NE(world.joint_state(6).profile, other.joint_state(6).profile);
}

TEST_F(JointedWorld, ASnapshotKeepsEveryKind) {
  add_every_kind();
  world.schedule({.tick = 9, .action = SetJoint{.id = 2, .no_motor = true}});
  run(world, 5);
  World restored = World::restore(world.snapshot());
  EXPECT_EQ(restored.snapshot(), world.snapshot());
  EXPECT_EQ(restored.joint_states(), world.joint_states());
  EXPECT_EQ(run(restored, 10), run(world, 10));
}

TEST_F(JointedWorld, ASnapshotWithDamagedJointsIsRefused) {
  world.add_joint({.b = 3});
  run(world, 60);
  add_every_kind();
  world.remove_joint(9);
  world.spawn({.id = 5, .shape = Circle{1}, .position = {0, -9}});
  run(world, 60);
  world.apply(SetVelocity{5, {1, 0}});

  const std::vector<void (*)(Snapshot&)> damages = {
      [](Snapshot& saved) { saved.joints.pop_back(); },
      [](Snapshot& saved) { std::swap(saved.joints[0], saved.joints[1]); },
      [](Snapshot& saved) { saved.joints[0].id = 0; },
      [](Snapshot& saved) { saved.joints[1].b = 77; },
      [](Snapshot& saved) { saved.joints[0].a = 5; },  // Awake, where `b` sleeps.
      [](Snapshot& saved) { saved.joints[1].reference_angle = NAN; },
      [](Snapshot& saved) { saved.engine_state.pop_back(); },
      [](Snapshot& saved) {
        saved.engine_state.replace(saved.engine_state.size() - 2, 2, "\xff\xff");
      }};
  for (const auto damage : damages) {
    Snapshot snapshot = world.snapshot();
    damage(snapshot);
    EXPECT_EQ(error_of([&] { return World::restore(snapshot); }), ErrorCode::damaged_data);
  }
}

TEST_F(JointedWorld, AForecastListsTheJointsOnTheWay) {
  world.add_joint({.b = 1});
  world.add_joint({.b = 2});
  world.schedule({.tick = 2, .action = RemoveJoint{1}});
  world.schedule({.tick = 3, .action = AddJoint{{.id = 5, .a = 3, .b = 1}}});

  const Forecast all = world.predict_all(Ticks{6}, {.joints = true});
  const Forecast some = world.predict(Ids{1}, Ticks{6}, {.events = false, .joints = true});
  EXPECT_TRUE(world.predict_all(Ticks{6}).joints.empty());
  run(world, 6);
  using Joints = std::vector<JointPrediction>;
  EXPECT_EQ(all.joints, (Joints{{1}, {2, world.joint_state(2)}, {5, world.joint_state(5)}}));
  EXPECT_EQ(some.joints, (Joints{{1}, {5, world.joint_state(5)}}));
}

}  // namespace
}  // namespace foretick::workloads
