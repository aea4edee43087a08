// Writes the platformer's level as a snapshot, for `CreateWorld` or the `foretick` program.

#include <foretick/io/snapshot.hpp>

#include <exception>
#include <iostream>

#include "../rules.hpp"

int main() try {
  std::cout << foretick::io::encode_snapshot(platformer::make_level().snapshot());
  return std::cout.flush() ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
