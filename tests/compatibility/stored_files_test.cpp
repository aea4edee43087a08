// Files from any release open whole and give the known outcomes. Only those of this simulation
// revision must also give the same bits.

#include <gtest/gtest.h>

#include <algorithm>
#include <fstream>
#include <sstream>

#include "compatibility/scene_in_code.hpp"
#include "compatibility/stored.hpp"

namespace foretick::test {
namespace {

std::string content_of(const std::filesystem::path& file) {
  std::ostringstream content;
  content << std::ifstream(file).rdbuf();
  return content.str();
}

/// Closed forms at 3 s, which no revision may change.
void expect_known_outcomes(const World& earlier) {
  const World world = stepped_to(150, earlier);

  EXPECT_TRUE(world.state(2).asleep);
  EXPECT_NEAR(world.state(2).position.y, 0.5, 0.01);

  EXPECT_NEAR(world.state(3).position.x, -80 + 3 * 3, 1e-9);
  EXPECT_NEAR(world.state(3).position.y, 90 - 10 * 3 * 3 / 2.0, 1e-9);

  // Equal discs met at 2.25 s, and swapped velocities.
  EXPECT_NEAR(world.state(4).position.x, -50 + 2.25, 1e-6);
  EXPECT_NEAR(world.state(5).position.x, -46.75 + 0.75, 1e-6);

  EXPECT_NEAR(world.state(6).position.x, -55 + 3, 0.05);
  EXPECT_EQ(world.state(6).grounded, true);

  EXPECT_EQ(world.spec(14).shape, Shape(Box{1, 2}));
  EXPECT_EQ(world.spec(17).behaviors.at(0), Behavior(Custom{"tally", {1 + 122 * 2 + 28 * 3, 0.5}}));
}

/// `entity` with the pose and velocity that it has in `world`.
EntitySpec moved_as_in(const World& world, EntitySpec entity) {
  const EntityState state = world.state(entity.id);
  entity.position = state.position;
  entity.velocity = state.velocity;
  entity.angle = state.angle;
  entity.angular_velocity = state.angular_velocity;
  return entity;
}

TEST(StoredScene, OpensWhole) {
  const Snapshot opened = scene_at(0).snapshot();
  EXPECT_EQ(opened.settings, stored_settings);
  EXPECT_EQ(opened.entities, stored_entities());
  EXPECT_EQ(opened.commands, stored_commands());
}

TEST(StoredScene, GivesTheKnownOutcomes) { expect_known_outcomes(scene_at(0)); }

TEST(StoredScene, GivesTheBitsOfThisRevision) {
  EXPECT_EQ(results_text(scene_at(snapshot_tick)),
            content_of(revision_folder(simulation_revision) / "results.txt"))
      << "If a step is meant to change, run ./dev record. If this revision has been released, "
         "raise simulation_revision first.";
}

TEST(Recording, IsRefusedForAReleasedRevisionOnly) {
  // Every revision before this one has been released.
  for (std::uint32_t revision = 1; revision < simulation_revision; ++revision) {
    EXPECT_THROW(check_not_released(revision_folder(revision)), std::runtime_error);
  }
  EXPECT_NO_THROW(check_not_released(revision_folder(simulation_revision + 1)));
}

class StoredSnapshot : public testing::TestWithParam<std::uint32_t> {
 protected:
  const std::filesystem::path folder = revision_folder(GetParam());
  const World world = open_stored(folder / "world.snapshot");
};

TEST_P(StoredSnapshot, KeepsSettingsStatesAndCommands) {
  EXPECT_EQ(world.tick(), snapshot_tick);
  EXPECT_EQ(world.settings(), stored_settings);
  EXPECT_EQ(states_text(world), content_of(folder / "states.txt"));

  std::vector<Command> pending = stored_commands();
  pending.erase(pending.begin());
  EXPECT_EQ(world.snapshot().commands, pending);
}

TEST_P(StoredSnapshot, KeepsEveryEntity) {
  for (EntitySpec expected : stored_entities()) {
    if (expected.id == 11) {
      std::get<Mask>(expected.shape).bitmap = Bitmap::from_text({"######", "##..##", "##..##"});
    } else if (expected.id == 17) {
      expected.behaviors = {Custom{"tally", {1 + 100 * 2, 0.5}}};
    }
    EXPECT_EQ(world.spec(expected.id), moved_as_in(world, expected)) << expected.id;
  }
}

TEST_P(StoredSnapshot, KeepsContactsAndSleep) {
  EXPECT_TRUE(world.state(2).asleep);

  // The crate's contact with the floor began before the snapshot, and gets its end.
  World changed = world;
  changed.destroy(2);
  EXPECT_TRUE(std::ranges::any_of(changed.step(), [](const Event& event) {
    return event.type == EventType::end && event.a == 1 && event.b == 2;
  }));
}

TEST_P(StoredSnapshot, GivesTheKnownOutcomes) { expect_known_outcomes(world); }

INSTANTIATE_TEST_SUITE_P(Revision, StoredSnapshot,
                         testing::Range(std::uint32_t{1}, simulation_revision + 1));

TEST(StoredJoints, KeepEveryKindTheirLoadsAndTheirCommands) {
  const World scene = joints_at(0);
  for (std::uint32_t revision = 2; revision <= simulation_revision; ++revision) {
    const World world = open_stored(revision_folder(revision) / "joints.snapshot");
    EXPECT_EQ(world.tick(), joints_tick);
    EXPECT_EQ(world.joints(), scene.joints());
    EXPECT_EQ(world.snapshot().commands, scene.snapshot().commands);
    EXPECT_NEAR(world.joint_state(1).force, 2 * 10, 0.01);
  }
}

TEST(StoredSnapshotOfThisRevision, ContinuesBitForBit) {
  const std::filesystem::path folder = revision_folder(simulation_revision);
  EXPECT_EQ(results_text(open_stored(folder / "world.snapshot")),
            content_of(folder / "results.txt"));
}

}  // namespace
}  // namespace foretick::test
