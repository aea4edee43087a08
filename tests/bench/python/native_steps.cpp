// native_steps SNAPSHOT TICKS: what side_by_side.py does through the binding, without it. Prints
// the seconds that each tick took, and then the last hash.

#include <chrono>
#include <iostream>
#include <string>
#include <vector>

#include "foretick/io/scene.hpp"

int main(int count, char** arguments) try {
  if (count != 3) {
    std::cerr << "Usage: native_steps SNAPSHOT TICKS\n";
    return 2;
  }
  foretick::World world = foretick::io::load_scene(arguments[1], {.threads = 1}).world;

  std::vector<foretick::EntityState> states;
  std::vector<std::chrono::duration<double>> times(std::stoul(arguments[2]));
  for (auto& time : times) {
    const auto start = std::chrono::steady_clock::now();
    world.step();
    world.read_states(states);
    time = std::chrono::steady_clock::now() - start;
  }

  for (const auto& time : times) {
    std::cout << time.count() << '\n';
  }
  std::cout << std::hex << world.hash() << '\n';
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
