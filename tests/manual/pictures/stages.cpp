// Saves a snapshot for each picture of the tutorial, for `foretick draw`.

#include <foretick/io/snapshot.hpp>

#include <string>

#include "pinata/game.hpp"

namespace {

using namespace party;

void save(const World& world, const std::string& stage) {
  io::save_snapshot(world.snapshot(), stage + ".snapshot");
}

World with_throw(World world) {
  world.apply(throw_ball(45, 12));
  return world;
}

World about_to_burst() {
  World world = with_throw(new_game());
  world.schedule({.tick = 180, .action = throw_ball(45, 12)});
  while (world.tick() < 600 && world.predict(pinata, Ticks{2}).state) {
    world.step();
  }
  return world;
}

/// The balls share a group, so that each flies as it would alone.
World three_throws() {
  World world = new_game();
  for (const double speed : {8, 10, 12}) {
    Spawn ball = throw_ball(45, speed);
    ball.entity.group = 1;
    world.apply(ball);
  }
  return world;
}

World tugged() {
  World world = with_throw(new_game());
  world.schedule(tug(64));
  return world;
}

}  // namespace

int main() {
  save(with_throw(new_yard({})), "world");
  save(with_throw(new_game()), "joints");
  save(about_to_burst(), "rule");
  save(three_throws(), "forecast");
  save(tugged(), "rollback");
}
