// Scenes, and the snapshots that stand in for them. Neither may name a file.

#include <zlib.h>

#include <optional>

#include "foretick/io/scene.hpp"
#include "foretick/io/snapshot.hpp"
#include "fuzz/targets.hpp"

namespace foretick::fuzz {
namespace {

// Of a snapshot file: magic, versions and length before the payload, and a CRC-32 after it.
constexpr std::size_t bytes_before_length = 16;
constexpr std::size_t length_bytes = 8;
constexpr std::size_t checksum_bytes = 4;

bool run_scene(std::string_view input) {
  std::optional<World> world;
  if (!is_accepted([&] { world = io::parse_scene(input, small_options()).world; })) {
    return false;
  }
  exercise(*world);
  return true;
}

Inputs scene_seeds() {
  Inputs seeds = files_in("tests/fuzz/seeds/scene");
  seeds.merge(files_in("examples", ".json"));
  std::erase_if(
      seeds, [](const auto& seed) { return seed.second.find(R"("image")") != std::string::npos; });
  return seeds;
}

void append_little_endian(std::string& bytes, std::uint64_t number, std::size_t size) {
  for (std::size_t byte = 0; byte < size; ++byte) {
    bytes += static_cast<char>(number >> (8 * byte));
  }
}

/// The input is a payload. It gets a true length and checksum, which no fuzzer would find.
bool run_snapshot(std::string_view input) {
  static const std::string start = io::encode_snapshot({}).substr(0, bytes_before_length);
  std::string file = start;
  append_little_endian(file, input.size(), length_bytes);
  file += input;
  append_little_endian(file, crc32_z(0, reinterpret_cast<const Bytef*>(file.data()), file.size()),
                       checksum_bytes);
  return run_scene(file);
}

/// Made anew for each run, since they hold the engine's own state.
Inputs snapshot_seeds() {
  Inputs seeds;
  for (const auto& [name, scene] : scene_seeds()) {
    World world = io::parse_scene(scene).world;
    for (const Tick tick : {1, 45}) {
      while (world.tick() < tick) {
        world.step();
      }
      if (world.size() <= small_options().limits.max_entities) {
        const std::string file = io::encode_snapshot(world.snapshot());
        const std::size_t header = bytes_before_length + length_bytes;
        seeds[name + "-at-" + std::to_string(tick)] =
            file.substr(header, file.size() - header - checksum_bytes);
      }
    }
  }
  return seeds;
}

}  // namespace

Target scene_target() { return {"scene", run_scene, scene_seeds, true}; }
Target snapshot_target() { return {"snapshot", run_snapshot, snapshot_seeds}; }

}  // namespace foretick::fuzz
