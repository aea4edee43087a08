#include "search/searches.hpp"

#include <algorithm>
#include <filesystem>

#include "foretick/io/scene.hpp"
#include "inputs.hpp"
#include "plan_race.hpp"
#include "slingshot/game.hpp"

namespace foretick::bench {
namespace {

const Rollout to_rest{.horizon = std::chrono::minutes(2), .until = {.rest = true}};

World example(const std::string& name) {
  const std::filesystem::path folder = FORETICK_SOURCE_DIR "/examples";
  return io::load_scene(folder / name, one_thread).world;
}

World at_rest(World world) {
  const Milliseconds end(world.roll_out(std::vector{Plan{}}, to_rest).front().time_ms);
  step_by(world, static_cast<int>(Duration(end).in_ticks(world.settings().tick_rate).whole));
  return world;
}

template <class Draw>
std::vector<Plan> shots_of(EntityId id, std::size_t count, const Draw& draw_velocity) {
  workloads::Random random(1);
  std::vector<Plan> plans(count);
  for (Plan& plan : plans) {
    plan.commands = {{.action = SetVelocity{id, draw_velocity(random)}}};
  }
  return plans;
}

}  // namespace

Search pool_breaks(std::size_t shots) {
  World table = example("pool.json");
  const EntityId cue = table.named("cue").at(0);
  table.apply(SetVelocity{cue, {}});
  const auto at_rack = [](workloads::Random& random) {
    const double speed = random.uniform(4, 8);
    return Vec2{speed, speed * random.uniform(-0.02, 0.07)};
  };
  return {"pool breaks", at_rest(table), shots_of(cue, shots, at_rack), to_rest};
}

Search pool_shots(std::size_t shots) {
  const World table = at_rest(example("pool.json"));
  const auto anywhere = [](workloads::Random& random) {
    const double speed = random.uniform(1, 6);
    const auto [x, y] = random.direction();
    return Vec2{speed * x, speed * y};
  };
  return {"pool shots", table, shots_of(table.named("cue").at(0), shots, anywhere), to_rest};
}

Search slingshot_shots(std::size_t shots) {
  World towers({.gravity = slingshot::gravity}, one_thread);
  for (EntitySpec entity : slingshot::level()) {
    entity.behaviors.clear();
    entity.impact_threshold.reset();
    entity.rolling_resistance = 0;
    entity.angular_damping = std::holds_alternative<Circle>(entity.shape) ? 2 : 0;
    towers.spawn(entity);
  }
  towers = at_rest(towers);

  const EntityId stone = towers.spawn(
      {.shape = Circle{0.3}, .position = slingshot::sling, .mass = 6, .angular_damping = 2});
  const auto at_towers = [](workloads::Random& random) {
    return Vec2{random.uniform(12, 20), random.uniform(3, 7)};
  };
  return {"slingshot shots",
          towers,
          shots_of(stone, shots, at_towers),
          {.horizon = std::chrono::seconds(10), .until = {.rest = true}}};
}

Search turns_in_gas(std::size_t discs, std::size_t turned, std::size_t plans) {
  const Workload gas = under_way(workloads::gas(discs));
  Search search{case_name(case_name("turn", turned) + " of gas", discs),
                make_world(gas, one_thread),
                std::vector<Plan>(plans),
                {.horizon = one_second}};

  InputSource inputs(gas);
  std::size_t next = 0;  // Ids say nothing about position.
  for (Plan& plan : search.plans) {
    while (plan.commands.size() < turned) {
      plan.commands.push_back(inputs.turn(gas.entities[next++ % discs], 0));
    }
  }
  return search;
}

Search pokes_at_pile(std::size_t bodies, std::size_t plans) {
  const World pile = at_rest(make_world(workloads::pile(bodies), one_thread));
  const EntityState top =
      std::ranges::max(pile.states(), {}, [](const auto& state) { return state.position.y; });
  const auto down = [](workloads::Random& random) { return Vec2{random.uniform(-1, 1), -2}; };
  return {case_name("poke pile", bodies), pile, shots_of(top.id, plans, down), {one_second}};
}

}  // namespace foretick::bench
