// The finished game of docs/tutorial.md, played in a terminal.

#include <algorithm>
#include <chrono>
#include <cmath>
#include <iomanip>
#include <iostream>
#include <sstream>
#include <string>

#include "game.hpp"
#include "screen.hpp"

namespace {

using namespace party;
using namespace std::chrono_literals;

constexpr int balls = 5;
constexpr Tick ticks_of_a_turn = 180;
constexpr Tick reaction_ticks = 64;  // From a throw to the friend's tug,
constexpr Tick lag_ticks = 12;       // and from that until we hear of it.

Branch preview(const Timeline& timeline, double degrees, double speed) {
  Branch branch = timeline.what_if(Plan{{{.action = throw_ball(degrees, speed)}}});
  const EntityId ball = branch.named("ball", Ticks{1}).at(0);
  std::cout << '\n';
  draw(timeline.world(), branch.predict(ball, 2s, {.path = true}).path);
  std::cout << (first_blow(branch) ? "That would hit." : "That would miss.") << '\n';
  return branch;
}

/// Previews throws until the player takes one. Gives none if the input ends.
std::optional<Branch> choose_throw(const Timeline& timeline) {
  std::optional<Branch> chosen;
  std::string line;
  while (std::cout << "> " && std::getline(std::cin, line)) {
    std::istringstream words(line);
    double degrees = 0;
    double speed = 0;
    if ((words >> std::ws).eof() && chosen) {
      return chosen;
    }
    if (words >> degrees >> speed && std::abs(degrees) <= 360 && speed > 0 && speed <= 30) {
      chosen = preview(timeline, degrees, speed);
    } else {
      std::cout << "Aim with an angle and a speed up to 30, such as 45 12. Enter then throws.\n";
    }
  }
  return std::nullopt;
}

void play_turn(Timeline& timeline, bool friend_tugs) {
  const Tick start = timeline.tick();
  while (timeline.tick() < start + ticks_of_a_turn) {
    if (friend_tugs && timeline.tick() == start + reaction_ticks + lag_ticks) {
      timeline.submit(tug(start + reaction_ticks));
      std::cout << "Word arrives that your friend tugged the chain a moment ago.\n";
    }
    timeline.advance();
    for (const Event& event : timeline.final_events()) {
      if (event.type == EventType::custom) {
        std::cout << "Whack! Its health is down to " << std::max(event.value, 0.0) << ".\n";
      }
    }
  }
}

}  // namespace

int main() {
  Timeline timeline(new_game(), {.past = 250ms, .future = 3s});
  draw(timeline.world());
  std::cout << std::setprecision(2)
            << "Burst the pinata. Aim with an angle and a speed, such as 45 12, then press Enter\n"
               "on an empty line to throw. Your friend tugs the chain at every second ball.\n";

  for (int ball = 1; ball <= balls; ++ball) {
    std::cout << "Ball " << ball << " of " << balls << '\n';
    const std::optional<Branch> chosen = choose_throw(timeline);
    if (!chosen) {
      return 0;
    }
    timeline.adopt(*chosen);
    play_turn(timeline, ball % 2 == 0);
    if (!timeline.contains(pinata)) {
      draw(timeline.world());
      std::cout << "Sweets everywhere. You win!\n";
      return 0;
    }
  }
  std::cout << "You are out of balls.\n";
}
