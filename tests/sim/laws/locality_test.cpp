// Laws 3 and 6: what an entity does not touch, and the unit of length, leave its bits alone.

#include <gtest/gtest.h>

#include <set>

#include "workloads/random_world.hpp"
#include "workloads/seeds.hpp"
#include "workloads/trace.hpp"

namespace foretick::workloads {
namespace {

constexpr EntityId first_stranger = 1000;

std::vector<EntityState> without_strangers(std::vector<EntityState> states) {
  std::erase_if(states, [](const EntityState& state) {
    return state.id >= first_stranger && state.id < first_derived_id;
  });
  return states;
}

template <class... Kinds>
void drop_behaviors(EntitySpec& entity) {
  std::erase_if(entity.behaviors, [](const Behavior& behavior) {
    return (std::holds_alternative<Kinds>(behavior) || ...);
  });
}

/// Puts both crowds in one place, on layers that ignore each other. They then share the grid, the
/// solver's batches and the rounds of islands, and change how each of those is cut.
Scenario overlaid(Scenario own, const Scenario& other) {
  for (EntitySpec entity : other.entities) {
    entity.id += first_stranger;
    entity.layer =
        "strangers " + std::to_string(entity.id % 40);  // More than the grid has classes.
    entity.collides_with.emplace();
    for (int layer = 0; layer < 40; ++layer) {
      entity.collides_with->push_back("strangers " + std::to_string(layer));
    }
    change_parts(entity, [](Part& part) {
      part.layer.reset();
      part.collides_with.reset();
    });
    drop_behaviors<Emit, Custom>(entity);  // Their children and messages would be no strangers.
    entity.on_hit.spawn = {};
    own.entities.push_back(entity);
  }
  return own;
}

TEST(Locality, StrangersInTheSamePlaceChangeNoBit) {
  for (std::uint64_t seed = 1; seed <= seed_count(12); ++seed) {
    const Scenario scenario = RandomWorld(seed, 80).scenario(50);
    World alone = scenario.world();
    World crowded = overlaid(scenario, RandomWorld(seed + 100, 90).scenario(0)).world();
    for (Tick tick = 0; tick < 50; ++tick) {
      checked_step(alone);
      checked_step(crowded);
      ASSERT_EQ(without_strangers(crowded.states()), alone.states())
          << "seed " << seed << ", tick " << tick;
    }
  }
}

TEST(Locality, RemovingWhatTouchedNothingChangesNoBit) {
  std::size_t removed = 0;
  for (std::uint64_t seed = 1; seed <= seed_count(12); ++seed) {
    Scenario scenario = RandomWorld(seed, 80).scenario(0);
    scenario.settings.gravity = {};
    scenario.settings.layer_pairs.clear();
    scenario.joints.clear();
    for (EntitySpec& entity : scenario.entities) {
      entity.restitution = 1;  // So that nothing leans toward what it does not touch.
      change_parts(entity, [](Part& part) { part.restitution.reset(); });
      drop_behaviors<Seek, Flee, Emit, Custom>(entity);  // Nor looks at it.
      if (entity.motion == Motion::character) {          // As it does for room to move.
        entity.motion = Motion::kinematic;
        entity.character = {};
      }
      entity.on_hit.spawn = {};
    }
    World whole = scenario.world();
    std::set<EntityId> touched;
    for (const Event& event : run(whole, 20).events) {
      touched.insert({event.a, event.b});
    }

    removed += std::erase_if(
        scenario.entities, [&](const EntitySpec& entity) { return !touched.contains(entity.id); });
    World rest = scenario.world();
    run(rest, 20);
    for (const EntityState& state : rest.states()) {
      ASSERT_EQ(state, whole.state(state.id)) << "seed " << seed;
    }
  }
  EXPECT_GT(removed, 100U);
}

/// A profile digests sizes, and so differs by unit. A speed that dies away in the solver's floats
/// underflows, which no scaling keeps exact.
std::vector<EntityState> motions(std::vector<EntityState> states) {
  for (EntityState& state : states) {
    state.profile = 0;
    for (double* speed : {&state.velocity.x, &state.velocity.y, &state.angular_velocity}) {
      *speed = std::abs(*speed) < 1e-30 ? 0 : *speed;
    }
  }
  return states;
}

// Scaling by a power of two is exact, so any constant with a unit of length shows as a changed bit.
TEST(NoUnits, ASceneInPixelsIsTheSameSceneInMetres) {
  for (std::uint64_t seed = 1; seed <= seed_count(12); ++seed) {
    const double unit = seed % 2 == 0 ? 64 : 1.0 / 64;
    World metres = RandomWorld(seed, 80).scenario(60).world();
    World scaled = RandomWorld(seed, 80, unit).scenario(60).world();
    for (Tick tick = 0; tick < 60; ++tick) {
      checked_step(metres);
      checked_step(scaled);
      std::vector<EntityState> expected = metres.states();
      for (EntityState& state : expected) {
        state.position = {state.position.x * unit, state.position.y * unit};
        state.velocity = {state.velocity.x * unit, state.velocity.y * unit};
      }
      ASSERT_EQ(motions(scaled.states()), motions(expected))
          << "seed " << seed << ", tick " << tick;
    }
  }
}

}  // namespace
}  // namespace foretick::workloads
