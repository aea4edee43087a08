// write_scenes FOLDER saves each stepped scene there as NAME.snapshot, and prints "NAME TICKS".

#include <exception>
#include <iostream>

#include "foretick/io/snapshot.hpp"
#include "same_bits/scenes.hpp"

int main(int argc, char** argv) try {
  const std::filesystem::path folder = argc > 1 ? argv[1] : ".";
  for (const auto& [name, world, ticks] : foretick::test::stepped_scenes()) {
    foretick::io::save_snapshot(world.snapshot(), folder / (name + ".snapshot"));
    std::cout << name << ' ' << ticks << '\n';
  }
} catch (const std::exception& error) {
  std::cerr << "write_scenes: " << error.what() << '\n';
  return 1;
}
