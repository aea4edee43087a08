// A pilot in a storm of bullets. Each tick it tries nine moves against the real future, and takes
// the one that keeps it clear for longest. A move costs only the bullets that it comes near.

#include <foretick/timeline.hpp>

#include <algorithm>
#include <cmath>
#include <iostream>
#include <numbers>
#include <random>
#include <vector>

namespace {

using namespace foretick;
using namespace std::chrono_literals;

constexpr EntityId pilot = 1;
constexpr double side = 100;
constexpr int bullet_count = 1500;
constexpr Tick ticks = 600;
constexpr auto foresight = 500ms;

World make_storm() {
  World world({.bounds = Bounds{{0, 0}, {side, side}, Edge::wrap}});
  world.spawn({.id = pilot,
               .shape = Circle{0.4},
               .position = {side / 2, side / 2},
               .motion = Motion::kinematic,
               .layer = "pilot"});

  std::mt19937 random(1);
  const auto uniform = [&](double most) { return most * static_cast<double>(random()) / 0x1p32; };
  while (world.size() <= bullet_count) {
    const Vec2 position{uniform(side), uniform(side)};
    const Vec2 velocity{uniform(16) - 8, uniform(16) - 8};
    if (std::hypot(position.x - side / 2, position.y - side / 2) > 3) {
      world.spawn({.shape = Circle{0.1},
                   .position = position,
                   .velocity = velocity,
                   .motion = Motion::kinematic,
                   .layer = "bullets",
                   .collides_with = {{"pilot"}}});
    }
  }
  return world;
}

/// Standing still comes first, so it wins when nothing threatens.
std::vector<Plan> possible_moves() {
  constexpr double speed = 9;
  std::vector<Plan> plans{{{{.action = SetVelocity{pilot, {0, 0}}}}}};
  for (int eighth = 0; eighth < 8; ++eighth) {
    const double heading = eighth * std::numbers::pi / 4;
    const Vec2 velocity{speed * std::cos(heading), speed * std::sin(heading)};
    plans.push_back({{{.action = SetVelocity{pilot, velocity}}}});
  }
  return plans;
}

double clear_until_ms(const Branch& branch) {
  const std::optional<Event> hit = branch.next_hit(pilot, foresight);
  return hit ? hit->time_ms : INFINITY;
}

std::ptrdiff_t count_hits(const std::vector<Event>& events) {
  return std::ranges::count(events, EventType::begin, &Event::type);
}

}  // namespace

int main() {
  const World storm = make_storm();
  const std::ptrdiff_t hits_if_idle = count_hits(storm.predict(pilot, Ticks{ticks}).events);

  Timeline timeline(storm, {.past = 0ms, .future = foresight});
  const std::vector<Plan> moves = possible_moves();
  std::ptrdiff_t hits = 0;
  while (timeline.tick() < ticks) {
    const std::vector<Branch> branches = timeline.what_if(moves);
    timeline.adopt(*std::ranges::max_element(branches, {}, clear_until_ms));
    hits += count_hits(timeline.advance());
  }

  std::cout << "In 10 s among " << bullet_count << " bullets, an idle pilot is hit " << hits_if_idle
            << " times, and one who looks ahead " << hits << " times.\n";
  return hits == 0 && hits_if_idle > 0 ? 0 : 1;
}
