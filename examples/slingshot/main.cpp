// Plays the slingshot game. Before each bird it rolls out a fan of shots, each until all is at rest
// again, and takes the one that scores most.

#include <algorithm>
#include <chrono>
#include <cmath>
#include <iostream>

#include "game.hpp"

namespace {

using namespace foretick;
using namespace std::chrono_literals;

std::vector<Plan> fan_of_shots(slingshot::Bird bird) {
  std::vector<Plan> plans;
  for (const double speed : {14.0, 18.0, 22.0}) {
    for (int step = 0; step < 12; ++step) {
      plans.push_back({{slingshot::shot(bird, speed * direction_of(0.08 * step))}});
    }
  }
  return plans;
}

/// Takes the best shot, and returns whether it scored what was foreseen.
bool take_turn(World& world, slingshot::Bird bird) {
  const std::vector<Plan> plans = fan_of_shots(bird);
  const Rollout to_rest{
      .horizon = 10s,
      .until = Until{.rest = true},
      .events = {{.type = EventType::custom}},
      .score = [](const Outcome& outcome) { return slingshot::score(outcome.events); }};
  const std::vector<Outcome> outcomes = world.roll_out(plans, to_rest);
  const auto best = std::ranges::max_element(outcomes, {}, &Outcome::score);

  world.schedule(plans[static_cast<std::size_t>(best - outcomes.begin())].commands);
  const Tick end = std::llround(best->time_ms * world.settings().tick_rate / 1000);
  double points = 0;
  while (world.tick() < end) {
    points += slingshot::score(world.step());
  }
  std::cout << points << " points, of " << best->score
            << " foreseen. Targets left: " << world.named("target").size() << '\n';
  return points == best->score;
}

}  // namespace

int main() {
  World world = slingshot::new_game();
  for (const auto bird : {slingshot::Bird::stone, slingshot::Bird::bomb, slingshot::Bird::stone}) {
    if (!take_turn(world, bird)) {
      return 1;
    }
    if (world.named("target").empty()) {
      return 0;
    }
  }
  return 1;
}
