#include <fmt/core.h>

#include <memory>

#include "cli/scene_request.hpp"
#include "cli/subcommands.hpp"
#include "output/json_writer.hpp"
#include "output/standard_output.hpp"
#include "output/table.hpp"

namespace foretick::server {
namespace {

void print_json(const Overlaps& overlaps) {
  JsonWriter json(print);
  json.object([&] {
    json.key("pairs").list([&] {
      for (const auto& pair : overlaps.pairs) {
        json.list([&] {
          json.value(pair.first);
          json.value(pair.second);
        });
      }
    });
    json.key("stats").object([&] { json.member("candidates", overlaps.candidates); });
  });
}

void print_table(const Overlaps& overlaps, const World& world) {
  print(fmt::format("Overlapping pairs: {} (candidates from the grid: {})\n", overlaps.pairs.size(),
                    overlaps.candidates));

  Table table({{"a"}, {"name", Align::left}, {"b"}, {"name", Align::left}});
  for (const auto& [a, b] : overlaps.pairs) {
    table.add({std::to_string(a), world.spec(a).name, std::to_string(b), world.spec(b).name});
  }
  print_paragraph(table.text());
}

ExitStatus list_overlaps(const World& world, bool json) {
  if (json) {
    print_json(world.overlaps());
  } else {
    print_table(world.overlaps(), world);
  }
  return ExitStatus::success;
}

}  // namespace

Subcommand overlaps_subcommand() {
  const auto request = std::make_shared<SceneRequest>();
  return {.name = "overlaps",
          .summary = "List the pairs of entities whose shapes overlap",
          .example = "foretick overlaps examples/boss.json --json",
          .arguments = scene_arguments(*request, {}),
          .run = [request] {
            return with_scene(*request, [&](io::Scene& scene) {
              return list_overlaps(scene.world, request->json);
            });
          }};
}

}  // namespace foretick::server
