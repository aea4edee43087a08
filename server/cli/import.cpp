#include <fmt/core.h>

#include <algorithm>
#include <memory>
#include <optional>

#include "cli/subcommands.hpp"
#include "foretick/io/level.hpp"
#include "output/log.hpp"
#include "output/standard_output.hpp"
#include "output/table.hpp"

namespace foretick::server {
namespace {

struct ImportRequest {
  std::filesystem::path map;
  io::ImportOptions options;
  std::optional<std::filesystem::path> output;
  std::optional<std::filesystem::path> annotations;
  bool json = false;
};

const char* reason_for_pick(io::Solid solid) {
  if (solid == io::Solid::by_name) {
    return "name";
  }
  return solid == io::Solid::by_property ? "class or properties" : "collision shapes";
}

void report_picks(const io::Level& level) {
  for (const io::LevelLayer& layer : level.layers) {
    if (layer.solid != io::Solid::no) {
      log_note(fmt::format("took \"{}\" as solid, for its {}", layer.path,
                           reason_for_pick(layer.solid)));
    }
  }

  const auto is_solid = [](const io::LevelLayer& layer) { return layer.solid != io::Solid::no; };
  if (std::ranges::none_of(level.layers, is_solid)) {
    std::string paths;
    for (const io::LevelLayer& layer : level.layers) {
      paths += fmt::format("{} \"{}\"", paths.empty() ? ":" : ",", layer.path);
    }
    log_note("took no layer as solid; --solid names one" + paths);
  }
}

void print_layers(const io::Level& level) {
  Table table(
      {{"layer", Align::left}, {"solid", Align::left}, {"tiles"}, {"objects"}, {"entities"}});
  for (const io::LevelLayer& layer : level.layers) {
    table.add({layer.path, layer.solid == io::Solid::no ? "no" : "yes", std::to_string(layer.tiles),
               std::to_string(layer.objects), std::to_string(layer.entities)});
  }
  print(table.text());
}

// Whether or not they exist yet.
bool is_same_file(const std::filesystem::path& a, const std::filesystem::path& b) {
  std::error_code unknown;
  const auto resolved = [&](const auto& file) {
    return weakly_canonical(absolute(file, unknown), unknown);
  };
  return equivalent(a, b, unknown) || (!resolved(a).empty() && resolved(a) == resolved(b));
}

void check_outputs(const ImportRequest& request) {
  if (request.output && is_same_file(*request.output, request.map)) {
    throw Error(ErrorCode::io_failure, "--output",
                "is the map itself, which a scene would replace");
  }
  for (const auto& other : {std::optional(request.map), request.output}) {
    if (request.annotations && other && is_same_file(*request.annotations, *other)) {
      throw Error(ErrorCode::io_failure, "--annotations", "would replace the map or the scene");
    }
  }
}

ExitStatus import_map(const ImportRequest& request) {
  check_outputs(request);
  const io::Level level = io::import_tiled_map(request.map, request.options);
  if (request.options.solid_layers.empty()) {
    report_picks(level);
  }
  std::ranges::for_each(level.warnings, log_note);

  if (request.output) {
    io::save_scene(level, *request.output);
  }
  if (request.annotations) {
    io::save_annotations(level, *request.annotations);
  }
  if (request.json) {
    print(io::scene_text(level));
    return ExitStatus::success;
  }

  print_layers(level);
  if (!request.output) {
    print("\n--output FILE writes the scene, and --json prints it.\n");
  }
  const auto is_annotated = [](const io::Annotation& each) { return each != io::Annotation{}; };
  if (!request.annotations && std::ranges::any_of(level.annotations, is_annotated)) {
    print("\n--annotations FILE writes the entities' classes and custom properties.\n");
  }
  return ExitStatus::success;
}

}  // namespace

Subcommand import_subcommand() {
  const auto request = std::make_shared<ImportRequest>();
  const std::vector<Argument> arguments{
      {"MAP", "FILE", "An orthogonal Tiled map: .tmx, .tmj or .json",
       [request](const std::string& text) { request->map = text; }, Occurs::once},
      {"--solid", "LAYER", "A layer or group that collides; may be repeated (default: picked)",
       [request](const std::string& text) { request->options.solid_layers.push_back(text); },
       Occurs::repeatedly},
      {"--output", "FILE", "Write the scene there",
       [request](const std::string& text) { request->output = text; }},
      {"--annotations", "FILE", "Write the classes and custom properties there, as JSON",
       [request](const std::string& text) { request->annotations = text; }},
      flag("--json", "Print the scene instead of a table of the layers", request->json),
      {"--threads", "N", "Accepted as elsewhere, though an import uses one",
       [](const std::string& text) { (void)parse_whole(text, 1); }},
      limit("--max-cells", "Cells in all tile layers", request->options.max_cells),
      limit("--max-points", "Points in all shapes", request->options.max_points),
  };

  return {.name = "import",
          .summary = "Turn a Tiled map into a scene",
          .example = "foretick import cave.tmx --solid Walls --output cave.json",
          .arguments = arguments,
          .run = [request] { return import_map(*request); }};
}

}  // namespace foretick::server
