#include <algorithm>
#include <filesystem>
#include <iostream>

#include "foretick/io/png.hpp"
#include "foretick/io/scene.hpp"
#include "plan_race.hpp"
#include "race.hpp"
#include "scenes.hpp"
#include "suites/suites.hpp"

namespace foretick::bench {
namespace {

constexpr std::size_t walker_count = 1000;

std::filesystem::path checkout() { return FORETICK_SOURCE_DIR; }

/// A turn tries the eight ways of a joystick, six seconds in, when the stage is full of shots.
Row move_the_player(int rounds) {
  World world = io::load_scene(checkout() / "examples/shooter.json", one_thread).world;
  step_by(world, 6 * one_second.whole);

  const EntityId player = world.named("player").at(0);
  std::vector<Plan> plans;
  for (const Vec2 way :
       {Vec2{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}) {
    plans.push_back({{Command{.action = SetVelocity{player, {150 * way.x, 150 * way.y}}}}});
  }

  Row row = race_plans(world, plans, rounds);
  row.name = case_name("what-if of the player: shooter", world.states().size());
  row.figure = Figure::cost;
  row.target = 0.2;
  return row;
}

/// A quarter of the width by a quarter of the height, about the ground at the left edge.
Bitmap sixteenth_of(const Bitmap& level) {
  const std::size_t width = level.width() / 4;
  const std::size_t height = level.height() / 4;
  const std::size_t top = 2 * level.height() / 3;

  std::vector<std::uint8_t> pixels;
  for (std::size_t row = top; row < top + height; ++row) {
    for (std::size_t column = 0; column < width; ++column) {
      pixels.push_back(level.is_solid(column, row) ? 1 : 0);
    }
  }
  return Bitmap::from_bytes(width, height, pixels);
}

double surface_at(const Bitmap& level, std::size_t column) {
  std::size_t row = 0;
  while (row < level.height() && !level.is_solid(column, row)) {
    ++row;
  }
  return static_cast<double>(row);
}

/// Characters from one end of the level to the other, which pace to and fro and ignore each other.
World crowd_on(const Bitmap& level) {
  constexpr std::size_t margin = 50;
  constexpr double pace = 40;

  World world({.gravity = {0, 900}}, one_thread);
  world.spawn({.shape = Mask{.bitmap = level, .origin = Vec2{}}, .motion = Motion::fixed});
  for (std::size_t number = 0; number < walker_count; ++number) {
    const std::size_t column = margin + number * (level.width() - 2 * margin) / walker_count;
    const auto x = static_cast<double>(column);
    world.spawn({.shape = Box{8, 16},
                 .position = {x, surface_at(level, column) - 48},
                 .motion = Motion::character,
                 .group = 1,
                 .behaviors = {FollowWaypoints{{{x + pace, 0}, {x - pace, 0}}, 60, true}},
                 .character = {.max_slope = 1.2, .step_height = 6}});
  }
  step_by(world, one_second.whole);
  return world;
}

/// The characters that keep to the ground and move, over the next tick.
std::size_t count_walking(World world) {
  const std::vector<EntityState> before = world.states();
  world.step();
  const std::vector<EntityState> after = world.states();

  std::size_t count = 0;
  for (std::size_t i = 0; i < after.size(); ++i) {
    if (after[i].grounded.value_or(false) && after[i].position.x != before.at(i).position.x) {
      ++count;
    }
  }
  return count;
}

Row walk_a_large_level(const Bitmap& level, int rounds) {
  const World large_start = crowd_on(level);
  const World small_start = crowd_on(sixteenth_of(level));
  World large;
  World small;

  // Each run starts afresh, so the work does not depend on the number of rounds.
  const auto ms = race({{[&] { step_by(large, one_second.whole); }, [&] { large = large_start; }},
                        {[&] { step_by(small, one_second.whole); }, [&] { small = small_start; }}},
                       {rounds});
  const std::size_t on_large = count_walking(large);
  const std::size_t on_small = count_walking(small);
  return {.name = case_name("step: characters on a large level", walker_count),
          .measured = ms[0] / one_second.whole,
          .baseline_name = "a sixteenth of it",
          .baseline = ms[1] / one_second.whole,
          .figure = Figure::cost,
          .target = 2,
          .check = {std::min(on_large, on_small) >= walker_count * 9 / 10,
                    std::to_string(on_large) + " and " + std::to_string(on_small) + " walking"}};
}

}  // namespace

void game_suite(const Run& run) {
  if (run.max_entities >= 10'000) {
    run.report(move_the_player(run.rounds));
  }
  if (run.max_entities < walker_count) {
    return;
  }

  const auto level = checkout().parent_path() / "shared/outside/sprites/FirstLevel.png";
  if (std::filesystem::exists(level)) {
    run.report(walk_a_large_level(io::load_png(level), run.rounds));
  } else {
    std::cerr << "Skipped the characters on a large level: there is no " << level << ".\n";
  }
}

}  // namespace foretick::bench
