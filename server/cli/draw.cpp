#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <memory>

#include "cli/futures.hpp"
#include "cli/scene_request.hpp"
#include "cli/subcommands.hpp"
#include "draw/render.hpp"
#include "foretick/wire/whole_file.hpp"
#include "output/json_writer.hpp"
#include "output/standard_output.hpp"
#include "output/text.hpp"

namespace foretick::server {
namespace {

struct DrawRequest {
  SceneRequest scene;
  Milliseconds ahead{1000};
  std::vector<std::string> entities;
  std::filesystem::path output;
  ImageFormat format = ImageFormat::svg;
  int size = 1200;
};

ImageFormat image_format_of(const std::filesystem::path& file) {
  std::string extension = file.extension().string();
  std::ranges::transform(extension, extension.begin(),
                         [](unsigned char letter) { return std::tolower(letter); });
  if (extension != ".svg" && extension != ".png") {
    throw Error(ErrorCode::invalid_argument, "",
                "must end in .svg or .png, but is \"" + file.string() + '"');
  }
  return extension == ".svg" ? ImageFormat::svg : ImageFormat::png;
}

void report_drawing(const Picture& picture, const Framing& framing, const DrawRequest& request) {
  if (!request.scene.json) {
    const std::string joints =
        picture.joints.empty() && picture.breaks.empty()
            ? ""
            : fmt::format(", joints: {}, breaks: {}", picture.joints.size(), picture.breaks.size());
    print(fmt::format("Wrote {}, {} by {} (entities: {}, paths: {}, hits: {}{})\n",
                      printable(request.output.string()), framing.width(), framing.height(),
                      picture.figures.size(), picture.trails.size(), picture.hits.size(), joints));
    return;
  }

  JsonWriter json(print);
  json.object([&] {
    json.member("width", framing.width());
    json.member("height", framing.height());
    json.member("entities", picture.figures.size());
    json.member("paths", picture.trails.size());
    json.member("hits", picture.hits.size());
    json.member("joints", picture.joints.size());
    json.member("breaks", picture.breaks.size());
  });
}

std::vector<EntityId> chosen_entities(const World& world, const DrawRequest& request) {
  if (request.entities.empty()) {
    return {};
  }
  const Outlook outlook = world.outlook();
  return Futures(outlook, request.ahead).find("--entity", request.entities);
}

ExitStatus draw_scene(const World& world, const DrawRequest& request) {
  const Picture picture = compose_picture(world, request.ahead, chosen_entities(world, request));
  const Framing framing(picture, request.size);
  const std::string bytes = render_picture(picture, framing, request.format);
  io::within_file(request.output, [&] { io::replace_file(request.output, bytes); });

  report_drawing(picture, framing, request);
  return ExitStatus::success;
}

}  // namespace

Subcommand draw_subcommand() {
  const auto request = std::make_shared<DrawRequest>();
  const std::vector<Argument> arguments{
      {"--output", "FILE", "The image to write: .svg or .png",
       [request](const std::string& text) {
         request->output = text;
         request->format = image_format_of(text);
       },
       Occurs::once},
      milliseconds("How many milliseconds to look ahead (default 1000)", request->ahead),
      entity_words("Predict only this entity, or those so named; may be repeated",
                   request->entities),
      {"--size", "PIXELS", "The image's longer side (default 1200)",
       [request](const std::string& text) {
         request->size = static_cast<int>(parse_whole(text, 16, 8192));
       }},
  };

  return {.name = "draw",
          .summary = "Draw a scene and its predicted paths as SVG or PNG",
          .example = "foretick draw examples/pool.json --ms 600 --output break.png",
          .arguments = scene_arguments(request->scene, arguments),
          .run = [request] {
            return with_scene(request->scene,
                              [&](io::Scene& scene) { return draw_scene(scene.world, *request); });
          }};
}

}  // namespace foretick::server
