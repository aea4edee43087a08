// Writes the folder of this simulation revision. See stored.hpp.

#include <foretick/io/snapshot.hpp>

#include <exception>
#include <fstream>
#include <iostream>

#include "compatibility/stored.hpp"

namespace {

void write(const std::filesystem::path& file, const std::string& text) {
  std::ofstream out;
  out.exceptions(std::ios::failbit | std::ios::badbit);
  out.open(file);
  out << text << std::flush;
}

}  // namespace

int main() try {
  using namespace foretick;

  const std::filesystem::path folder = test::revision_folder(simulation_revision);
  test::check_not_released(folder);

  const World world = test::scene_at(test::snapshot_tick);
  std::filesystem::create_directories(folder);
  io::save_snapshot(world.snapshot(), folder / "world.snapshot");
  io::save_snapshot(test::joints_at(test::joints_tick).snapshot(), folder / "joints.snapshot");
  write(folder / "states.txt", test::states_text(world));
  write(folder / "results.txt", test::results_text(world));
  std::cout << "Recorded " << folder.string() << '\n';
} catch (const std::exception& error) {
  std::cerr << "record_revision: " << error.what() << '\n';
  return 1;
}
