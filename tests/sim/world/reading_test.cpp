// What can be read of an entity: its contacts, mass, bounds and user data.

#include <gtest/gtest.h>

#include <numbers>

#include "behavior/props.hpp"
#include "foretick/timeline.hpp"
#include "workloads/random_world.hpp"

namespace foretick::workloads {
namespace {

/// Entity 2, of mass 3, lies on 1 and bears 3, of mass 6, over its right end.
World loaded_plank() {
  World world({.gravity = {0, -10}});
  world.spawn({.user_data = 70,
               .shape = Box{20, 1},
               .position = {0, -0.5},
               .motion = Motion::fixed,
               .layer = "ground"});
  world.spawn({.shape = Box{4, 1}, .position = {0, 0.5}, .mass = 3});
  world.spawn({.shape = Circle{0.5}, .position = {1, 1.5}, .mass = 6});
  return world;
}

// By moments about its ends, the weights of 30 and 60 give 30 on the left and 60 on the right.
TEST(Contacts, HavePointsNormalsAndImpulsesAwakeOrAsleep) {
  World world = loaded_plank();
  for (const bool asleep : {false, true}) {
    run(world, asleep ? 200 : 25);
    ASSERT_EQ(world.state(2).asleep, asleep);

    std::vector<Collision> contacts = world.contacts(2);
    ASSERT_EQ(contacts.size(), 3U);
    if (contacts[0].point.x > 0) {
      std::swap(contacts[0], contacts[1]);
    }
    EXPECT_EQ(contacts[0].other, 1U);
    EXPECT_EQ(contacts[0].other_layer, "ground");
    EXPECT_EQ(contacts[0].other_user_data, 70U);
    EXPECT_TRUE(is_near(contacts[0].point, {-2, 0}, 0.01));
    EXPECT_TRUE(is_near(contacts[0].normal, {0, -1}, 0.01));
    EXPECT_NEAR(contacts[0].impulse, 30.0 / 60, 0.02);
    EXPECT_NEAR(contacts[1].impulse, 60.0 / 60, 0.02);
    EXPECT_EQ(contacts[2].other, 3U);
    EXPECT_TRUE(is_near(contacts[2].point, {1, 1}, 0.01));
    EXPECT_TRUE(is_near(contacts[2].normal, {0, 1}, 0.01));
    EXPECT_NEAR(contacts[2].impulse, 60.0 / 60, 0.02);
    EXPECT_EQ(World::restore(world.snapshot()).contacts(2), world.contacts(2));
  }

  world.destroy(3);
  EXPECT_EQ(world.contacts(2).size(), 2U);
  world.apply(SetPosition{2, {0, 5}});
  EXPECT_TRUE(world.contacts(2).empty());
  EXPECT_EQ(error_of([&] { return world.contacts(3); }), ErrorCode::not_found);
}

TEST(Contacts, ALandingHasItsImpulseAtOnce) {
  World world({.bounds = Bounds{{0, 0}, {9, 9}, Edge::bounce}});
  world.spawn({.shape = Circle{0.5}, .position = {4, 0.55}, .velocity = {0, -6}, .mass = 2});
  world.step();
  const std::vector<Collision> contacts = world.contacts(1);
  ASSERT_EQ(contacts.size(), 1U);
  EXPECT_EQ(contacts[0].other, 0U);
  EXPECT_NEAR(contacts[0].impulse, 12, 1e-4);
}

TEST(Contacts, SensorsAndCharactersHaveThem) {
  World world({.gravity = {0, -10}});
  world.spawn({.shape = Box{20, 1}, .position = {0, -0.5}, .motion = Motion::fixed});
  world.spawn({.shape = Circle{0.5}, .position = {0, 0.6}, .motion = Motion::character});
  world.spawn({.shape = Box{1, 1}, .position = {0, 1}, .motion = Motion::fixed, .sensor = true});
  run(world, 30);
  const std::vector<Collision> contacts = world.contacts(2);
  ASSERT_EQ(contacts.size(), 2U);
  EXPECT_TRUE(is_near(contacts[0].point, {0, 0}, 0.01));
  EXPECT_EQ(contacts[1].other, 3U);
  EXPECT_EQ(contacts[1].impulse, 0);
}

TEST(Reading, MassAndBoundsFollowTheShape) {
  World world;
  const EntityId wedge = world.spawn({.shape = Polygon{{{0, 0}, {6, 0}, {0, 3}}},
                                      .position = {10, 20},
                                      .angle = std::numbers::pi / 2,
                                      .density = 2});
  const MassData mass = world.mass_data(wedge);
  EXPECT_NEAR(mass.mass, 18, 1e-12);
  EXPECT_NEAR(mass.inertia, 18 * (36 + 9) / 18.0, 1e-9);
  EXPECT_TRUE(is_near(mass.center, {9, 22}));
  EXPECT_TRUE(is_near(world.bounds(wedge).min, {7, 20}));
  EXPECT_TRUE(is_near(world.bounds(wedge).max, {10, 26}));

  // A slanted line of many links, turned level.
  Chain line;
  for (int i = 0; i <= 40; ++i) {
    line.points.push_back({0.1 * i, 0.1 * i});
  }
  const EntityId wall =
      world.spawn({.shape = line, .angle = -std::numbers::pi / 4, .motion = Motion::fixed});
  EXPECT_EQ(world.mass_data(wall).mass, 0);
  EXPECT_TRUE(is_near(world.bounds(wall).min, {0, 0}));
  EXPECT_TRUE(is_near(world.bounds(wall).max, {4 * std::numbers::sqrt2, 0}));
}

TEST(Reading, EventsCarryUserDataEvenOfWhatIsGone) {
  for (std::uint64_t seed = 1; seed <= 6; ++seed) {
    Scenario scenario = RandomWorld(seed, 40).scenario(0);
    const auto data_of = [&](EntityId id) { return id < first_derived_id ? 3 * id : 0; };
    for (EntitySpec& entity : scenario.entities) {
      entity.user_data = data_of(entity.id);
      entity.behaviors.clear();
    }
    World world = scenario.world();
    run(world, 20);
    for (const EntityState& state : world.states()) {
      ASSERT_EQ(state.user_data, data_of(state.id));
      if (state.id % 3 == 0) {
        world.destroy(state.id);
      }
    }
    for (const Event& event : run(World::restore(world.snapshot(), world.options()), 20).events) {
      ASSERT_EQ(event.user_data_a, data_of(event.a)) << event;
      ASSERT_EQ(event.user_data_b, data_of(event.b)) << event;
    }
  }
}

TEST(Reading, AMirrorThatTakesOnlyWhatMovedStaysTrue) {
  std::size_t spared = 0;
  for (std::uint64_t seed = 1; seed <= 6; ++seed) {
    World world = RandomWorld(seed, 40).scenario(60).world();
    std::map<EntityId, std::tuple<Vec2, double, std::uint64_t>> mirror;
    Bookmark bookmark;
    std::vector<EntityState> buffer;
    for (int frame = 0; frame < 40; ++frame) {
      run(world, frame % 3);
      world.read_moved(bookmark, buffer);
      ASSERT_TRUE(std::ranges::is_sorted(buffer, {}, &EntityState::id));
      for (const EntityId id : bookmark.gone()) {
        ASSERT_EQ(mirror.erase(id), 1U);
      }
      for (const EntityState& state : buffer) {
        const std::tuple pose(state.position, state.angle, state.profile);
        ASSERT_TRUE(!mirror.contains(state.id) || mirror[state.id] != pose);
        mirror[state.id] = pose;
      }
      spared += world.size() - buffer.size();

      world.read_states(buffer);
      ASSERT_EQ(mirror.size(), buffer.size());
      for (const EntityState& state : buffer) {
        ASSERT_EQ(mirror[state.id], std::tuple(state.position, state.angle, state.profile));
      }
    }
  }
  EXPECT_GT(spared, 1000U);
}

void expect_same_entities(const World& world, const Outlook& outlook, Ticks at) {
  EXPECT_EQ(outlook.size(at), world.size());
  EXPECT_FALSE(outlook.contains(9999, at));
  EXPECT_EQ(error_of([&] { return outlook.spec(9999, at); }), ErrorCode::not_found);
  EXPECT_EQ(outlook.named("", at), world.named(""));
  for (const EntityState& state : world.states()) {
    EXPECT_TRUE(outlook.contains(state.id, at));
    EXPECT_EQ(outlook.state(state.id, at), state);
    EXPECT_EQ(outlook.spec(state.id, at), world.spec(state.id));
    EXPECT_EQ(outlook.mass_data(state.id, at), world.mass_data(state.id));
    EXPECT_EQ(outlook.bounds(state.id, at), world.bounds(state.id));
    EXPECT_EQ(outlook.contacts(state.id, at), world.contacts(state.id));
    EXPECT_EQ(outlook.joints_of(state.id, at), world.joints_of(state.id));
  }
}

TEST(Reading, AnOutlookAnswersAsTheWorldWill) {
  for (std::uint64_t seed = 1; seed <= 4; ++seed) {
    World world = RandomWorld(seed, 30).scenario(20).world();
    const Timeline timeline(world, {Ticks{0}, Ticks{10}});
    const Outlook simulated = world.outlook();
    EXPECT_EQ(world.events(Ticks{2}, Ticks{9}), timeline.events(Ticks{2}, Ticks{9}));
    EXPECT_EQ(world.next_hit(1, Ticks{9}), timeline.next_hit(1, Ticks{9}));

    run(world, 3);
    expect_same_entities(world, timeline, {3});
    EXPECT_EQ(simulated.snapshot(Ticks{3}), world.snapshot());
    EXPECT_EQ(timeline.overlaps(Ticks{3}).pairs, world.overlaps().pairs);
    EXPECT_EQ(timeline.joint_count(Ticks{3}), world.joint_count());
    EXPECT_EQ(timeline.joints_named("", Ticks{3}), world.joints_named(""));
  }
}

TEST(Reading, AnOutlookReadsInsideATick) {
  World world;
  world.spawn({.shape = Box{2, 4}, .velocity = {60, 0}});
  world.spawn({.shape = Circle{1}, .position = {0, 50}, .velocity = {60, -60}});
  const Outlook outlook = world.outlook();
  EXPECT_TRUE(is_near(outlook.bounds(1, Ticks{2, 0.5}).max, {3.5, 2}));
  EXPECT_TRUE(is_near(outlook.mass_data(1, Ticks{2, 0.5}).center, {2.5, 0}));
  EXPECT_NEAR(world.closest_approach(1, 2, Ticks{10}).value().distance, 40, 1e-9);
  EXPECT_TRUE(is_near(world.aim({3, 4}, 80, 1, Ticks{10}).value().point, {3, 0}, 1e-6));
}

}  // namespace
}  // namespace foretick::workloads
