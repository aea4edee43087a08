#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <tuple>

#include "foretick/behavior_context.hpp"
#include "materials/scenes.hpp"
#include "workloads/random_world.hpp"
#include "workloads/seeds.hpp"

namespace foretick::workloads {
namespace {

std::vector<Event> sensed_in(std::vector<Event> events) {
  std::erase_if(events, [](const Event& event) { return !event.sensed; });
  return events;
}

/// Two sensor parts, from x = 1 to 2 and from 4 to 6.
EntitySpec gates(EntityId id) {
  return {.id = id,
          .shape = Compound{{{.shape = Box{1, 4}, .position = {1.5, 0}, .sensor = true},
                             {.shape = Box{2, 4}, .position = {5, 0}, .sensor = true}}},
          .motion = Motion::fixed};
}

TEST(SensorParts, EachHasItsOwnBeginAndEndAtTheTrueTimeAtAnySpeed) {
  for (const double speed : {10.0, 1e4}) {
    World world;
    world.spawn(gates(5));
    world.spawn({.id = 2, .shape = Circle{0.5}, .velocity = {speed, 0}, .on_hit = {true}});
    const std::vector<Event> events = run(world, 60).events;

    const std::array places{0.5, 2.5, 3.5, 6.5};
    ASSERT_EQ(events.size(), places.size());
    for (std::size_t i = 0; i < places.size(); ++i) {
      EXPECT_EQ(events[i].type, i % 2 == 0 ? EventType::begin : EventType::end);
      EXPECT_TRUE(events[i].sensed);
      EXPECT_EQ(std::pair(events[i].a, events[i].b), std::pair(EntityId{5}, EntityId{2}));
      EXPECT_EQ(events[i].part_a, i / 2);
      EXPECT_NEAR(events[i].time_ms, 1000 * places[i] / speed, 1e-5);
    }
    EXPECT_EQ(world.state(2).velocity, (Vec2{speed, 0}));
  }
}

TEST(SensorParts, FollowABounceWithinTheTick) {
  World world;
  world.spawn({.shape = Box{2, 9}, .position = {6, 0}, .motion = Motion::fixed});
  world.spawn(
      {.shape = Compound{{{Circle{0.5}}, {.shape = Circle{1}, .position = {1, 0}, .sensor = true}}},
       .velocity = {1000, 0},
       .restitution = 1});

  // The feeler reaches the wall after 3, and the ball after 4.5.
  const std::vector<Event> events = sensed_in(run(world, 1).events);
  ASSERT_EQ(events.size(), 2U);
  EXPECT_NEAR(events[0].time_ms, 3, 1e-6);
  EXPECT_NEAR(events[1].time_ms, 6, 1e-6);
}

TEST(SensorParts, AFootTellsWhenACharacterLeavesTheGroundAndLands) {
  World world = with_floor();
  const Part foot{.shape = Box{0.4, 0.4}, .position = {0, -0.5}, .sensor = true};
  const EntityId hero = world.spawn({.shape = Compound{{{Box{0.5, 1}}, foot}},
                                     .position = {0, 0.5},
                                     .motion = Motion::character});
  EXPECT_EQ(sensed_in(run(world, 10).events).size(), 1U);
  EXPECT_NEAR(world.state(hero).position.y, 0.5, 1e-3);

  // It is over 0.2 high from 0.042 s to 0.958 s.
  world.apply(Jump{hero, 5});
  const std::vector<Event> events = sensed_in(run(world, 70).events);
  ASSERT_EQ(events.size(), 2U);
  EXPECT_EQ(events[0].type, EventType::end);
  EXPECT_NEAR(events[1].time_ms - events[0].time_ms, 916.5, 1);
}

TEST(SensorParts, AnOverlapLastsThroughSleepAndSnapshotsAndEndsWithEitherEntity) {
  for (const EntityId removed : {1U, 2U}) {
    World world;
    world.spawn(gates(1));
    world.spawn({.id = 2, .shape = Box{4, 1}, .position = {3, 0}});
    EXPECT_EQ(run(world, 60).events.size(), 2U);
    ASSERT_TRUE(world.state(2).asleep);

    world = World::restore(world.snapshot());
    world.destroy(removed);
    world = World::restore(world.snapshot());
    const std::vector<Event> ends = sensed_in(run(world, 1).events);
    ASSERT_EQ(ends.size(), 2U);
    EXPECT_EQ(std::pair(ends[0].a, ends[0].part_a), std::pair(EntityId{1}, std::uint16_t{0}));
    EXPECT_EQ(std::pair(ends[1].a, ends[1].part_a), std::pair(EntityId{1}, std::uint16_t{1}));
  }
}

TEST(SensorParts, ASleeperThatIsKnockedOutOfOneLeavesItInThatTick) {
  World world;
  EntitySpec sensors = gates(1);
  sensors.collides_with = {"target"};
  world.spawn(sensors);
  world.spawn(
      {.id = 2, .shape = Circle{0.5}, .position = {5, 0}, .restitution = 1, .layer = "target"});
  run(world, 60);
  ASSERT_TRUE(world.state(2).asleep);

  world.spawn({.shape = Circle{0.5}, .position = {3, 0}, .velocity = {1000, 0}});
  const std::vector<Event> events = sensed_in(run(world, 2).events);
  ASSERT_EQ(events.size(), 1U);
  EXPECT_NEAR(events[0].time_ms, 1000 + 1 + 1.5, 1e-5);
}

TEST(SensorParts, AnOverlapEndsWhenThePartIsTakenAway) {
  World world;
  world.spawn(gates(1));
  world.spawn({.id = 2, .shape = Circle{0.5}, .position = {5, 0}});
  run(world, 60);
  world.apply(SetShape{1, Circle{1}});
  const std::vector<Event> events = run(world, 2).events;
  ASSERT_EQ(events.size(), 1U);
  EXPECT_EQ(events[0].type, EventType::end);
  EXPECT_EQ(events[0].part_a, 1);
}

TEST(SensorParts, ShowAmongTheContactsOfBothEntities) {
  World world = with_floor();
  const Part foot{.shape = Circle{0.2}, .position = {0, -0.5}, .layer = "foot", .sensor = true};
  const EntityId ball =
      world.spawn({.shape = Compound{{foot, {Circle{0.5}}}}, .position = {0, 0.5}});
  run(world, 60);

  const std::vector<Collision> own = world.contacts(ball);
  ASSERT_EQ(own.size(), 2U);
  EXPECT_EQ(own[0].part, 1U);
  EXPECT_GT(own[0].impulse, 0);
  EXPECT_EQ(own[1].part, 0U);
  EXPECT_EQ(own[1].impulse, 0);
  EXPECT_NEAR(own[1].normal.y, -1, 1e-9);

  const std::vector<Collision> floors = world.contacts(1);
  ASSERT_EQ(floors.size(), 2U);
  EXPECT_EQ(floors[0].other_layer, "default");
  EXPECT_EQ(floors[1].other_layer, "foot");
  EXPECT_FALSE(floors[0].sensed);
  EXPECT_TRUE(floors[1].sensed);
  EXPECT_NEAR(world.bounds(ball).min.y, -0.2, 0.01);
}

TEST(SensorParts, ABehaviourHearsOfOneByItsLayerEvenOnceItIsGone) {
  std::vector<std::string> heard;
  Options options;
  options.behaviors.add("listen", [&](BehaviorContext& self) {
    for (const Collision& hit : self.hits()) {
      heard.push_back("hit by " + hit.other_layer.value());
    }
    for (const Collision& end : self.ends()) {
      heard.push_back("rid of " + end.other_layer.value());
    }
  });
  World world({}, options);
  world.spawn({.shape = Circle{1}, .behaviors = {Custom{"listen"}}});
  const Part sword{.shape = Box{3, 0.1}, .position = {-2, 0}, .layer = "sword", .sensor = true};
  const EntityId knight =
      world.spawn({.shape = Compound{{{Circle{1}}, sword}}, .position = {4, 0}});

  run(world, 3);
  world.destroy(knight);
  run(world, 3);
  EXPECT_EQ(heard, (std::vector<std::string>{"hit by sword", "rid of sword"}));
}

using Overlap = std::tuple<EntityId, std::size_t, EntityId>;  // Owner, part and other.

/// A random crowd in which all meet all, and nothing comes or goes.
World plain_crowd(std::uint64_t seed) {
  Scenario scenario = RandomWorld(seed, 60).scenario(0);
  scenario.joints.clear();
  for (EntitySpec& entity : scenario.entities) {
    entity.behaviors.clear();
    entity.on_hit.spawn = {};
    entity.collides_with.reset();
    entity.group = 0;
    entity.collidable = true;
    change_parts(entity, [](Part& part) { part.collides_with.reset(); });
  }
  return scenario.world();
}

void add_queried_overlaps(const World& world, const EntitySpec& owner, std::set<Overlap>& found) {
  const auto* compound = std::get_if<Compound>(&owner.shape);
  for (std::size_t i = 0; compound != nullptr && i < compound->parts.size(); ++i) {
    const Part& part = compound->parts[i];
    if (!part.sensor) {
      continue;
    }
    const auto [x, y] = part.position;
    const PlacedShape placed{
        std::visit([](const auto& shape) { return Shape(shape); }, part.shape),
        {owner.position.x + x * std::cos(owner.angle) - y * std::sin(owner.angle),
         owner.position.y + x * std::sin(owner.angle) + y * std::cos(owner.angle)},
        owner.angle + part.angle};
    for (const EntityId other : world.space().overlapping(placed, {.sensors = true})) {
      const bool are_static =
          owner.motion == Motion::fixed && world.spec(other).motion == Motion::fixed;
      if (other != owner.id && !are_static) {
        found.emplace(owner.id, i, other);
      }
    }
  }
}

TEST(SensorParts, HaveBegunWithJustWhatAQueryOfTheirShapeFinds) {
  std::size_t overlaps = 0;
  for (std::uint64_t seed = 1; seed <= seed_count(20); ++seed) {
    World world = plain_crowd(seed);
    std::set<Overlap> open;
    for (Tick tick = 0; tick < 40; ++tick) {
      for (const Event& event : sensed_in(run(world, 1).events)) {
        if (event.type == EventType::begin) {
          open.emplace(event.a, event.part_a, event.b);
        } else {
          open.erase({event.a, event.part_a, event.b});
        }
      }

      std::set<Overlap> queried;
      for (const EntityState& state : world.states()) {
        add_queried_overlaps(world, world.spec(state.id), queried);
      }
      ASSERT_EQ(open, queried) << "seed " << seed << ", tick " << tick;
      overlaps += open.size();
    }
  }
  EXPECT_GT(overlaps, 1000U);
}

TEST(SensorParts, ChangeNoBitOfAnyPath) {
  std::size_t sensed = 0;
  for (std::uint64_t seed = 1; seed <= seed_count(8); ++seed) {
    Scenario with = RandomWorld(seed, 60).scenario(0);
    with.joints.clear();
    for (EntitySpec& entity : with.entities) {
      entity.behaviors.clear();  // They hear of sensor parts, and so do those of what hits spawn.
      entity.on_hit.spawn = {};
    }

    Scenario without = with;
    for (EntitySpec& entity : without.entities) {
      if (auto* compound = std::get_if<Compound>(&entity.shape)) {
        std::erase_if(compound->parts, [](const Part& part) { return part.sensor; });
      }
    }

    World first = with.world();
    World second = without.world();
    sensed += sensed_in(run(first, 40).events).size();
    run(second, 40);
    ASSERT_EQ(first.size(), second.size());
    for (const EntityState& state : first.states()) {
      ASSERT_EQ(state.position, second.state(state.id).position) << "seed " << seed;
    }
  }
  EXPECT_GT(sensed, 100U);
}

}  // namespace
}  // namespace foretick::workloads
