#include "scenes.hpp"

#include <algorithm>

namespace foretick::bench {

std::string case_name(const std::string& what, std::size_t count) {
  std::string digits = std::to_string(count);
  for (std::size_t end = digits.size(); end > 3; end -= 3) {
    digits.insert(end - 3, 1, ',');
  }
  return what + " " + digits;
}

void step_by(World& world, int ticks) {
  for (int tick = 0; tick < ticks; ++tick) {
    world.step();
  }
}

Workload as_in(Workload workload, const World& world) {
  for (EntitySpec& entity : workload.entities) {
    entity = world.spec(entity.id);
  }
  return workload;
}

Workload under_way(const Workload& workload) {
  World world = make_world(workload, one_thread);
  step_by(world, workload.settings.tick_rate / 2);
  return as_in(workload, world);
}

Workload restless_pile(std::size_t count) {
  Workload workload = workloads::pile(count);
  workload.settings.sleep = false;
  return workload;
}

bool is_on_stage(Vec2 position, double side) {
  const auto [x, y] = position;
  return 0 <= x && x <= side && 0 <= y && y <= side;
}

std::size_t count_lost(const Workload& workload, std::span<const EntityState> states) {
  const auto on_stage = std::ranges::count_if(states, [&](const EntityState& state) {
    return is_on_stage(state.position, workload.side());
  });
  return workload.entities.size() - static_cast<std::size_t>(on_stage);
}

Check same_hash(std::uint64_t first, std::uint64_t second) {
  return {first == second, first == second ? "equal hashes" : "the hashes differ"};
}

}  // namespace foretick::bench
