// A pool player that plays 1,000 shots to rest before each turn, and takes the best.

#include <foretick/foretick.hpp>

#include <algorithm>
#include <cmath>
#include <iostream>
#include <numbers>
#include <vector>

#include "table.hpp"

namespace {

using namespace foretick;
using namespace std::chrono_literals;
using pool::cue_ball;

constexpr int most_turns = 30;

/// 250 directions, at each of four speeds.
std::vector<Plan> possible_shots() {
  constexpr int directions = 250;
  std::vector<Plan> shots;
  for (const double speed : {1.5, 3.0, 5.0, 8.0}) {
    for (int direction = 0; direction < directions; ++direction) {
      const double angle = 2 * std::numbers::pi * direction / directions;
      const Vec2 velocity = speed * Vec2{std::cos(angle), std::sin(angle)};
      shots.push_back({{{.action = SetVelocity{cue_ball, velocity}}}});
    }
  }
  return shots;
}

/// A shot is worth the balls that it pots. One that pots the cue ball is given up there and then.
Rollout to_rest() {
  return {.horizon = 60s,
          .until = {.events = {{.type = EventType::destroy, .entity = cue_ball}}, .rest = true},
          .events = {{.type = EventType::destroy}},
          .score =
              [](const Outcome& outcome) {
                const auto potted = static_cast<double>(outcome.events.size());
                return outcome.ended_by == EndedBy::rest ? potted : -1;
              },
          .hash = true};
}

/// Returns how many balls drop.
double play(World& table, const Plan& shot) {
  const auto is_still = [&](const EntityState& state) {
    return state.asleep || state.id > cue_ball;
  };
  table.schedule(shot.commands);
  std::ptrdiff_t potted = 0;
  do {
    potted += std::ranges::count(table.step(), EventType::destroy, &Event::type);
  } while (!std::ranges::all_of(table.states(), is_still));
  return static_cast<double>(potted);
}

}  // namespace

int main() {
  World table = pool::racked_table();
  const std::vector<Plan> shots = possible_shots();

  for (int turn = 1; turn <= most_turns; ++turn) {
    const std::vector<Outcome> outcomes = table.roll_out(shots, to_rest());
    const auto best = std::ranges::max_element(outcomes, {}, &Outcome::score);

    const double potted = play(table, shots[static_cast<std::size_t>(best - outcomes.begin())]);
    if (potted != best->score || table.hash() != best->hash) {
      std::cout << "Turn " << turn << " did not end as its rollout did.\n";
      return 1;
    }

    const std::size_t left = table.named("ball").size();
    std::cout << "Turn " << turn << " pots " << potted << ", as foreseen, and leaves " << left
              << ".\n";
    if (left == 0) {
      return 0;
    }
  }
  std::cout << "The table is not cleared.\n";
  return 1;
}
