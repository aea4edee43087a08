#include <algorithm>
#include <cctype>
#include <memory>

#include "cli/scene_request.hpp"
#include "cli/serving.hpp"
#include "cli/subcommands.hpp"
#include "foretick/error.hpp"
#include "output/json_writer.hpp"
#include "output/standard_output.hpp"

namespace foretick::server {
namespace {

struct ViewRequest {
  SceneRequest scene{.options = {.limits = ServiceLimits().world}};
  std::optional<std::uint16_t> port{};
};

std::string world_name_for(const std::filesystem::path& file) {
  std::string name = file.stem().string().substr(0, 64);
  std::ranges::replace_if(
      name,
      [](unsigned char letter) {
        return std::isalnum(letter) == 0 && letter != '-' && letter != '.';
      },
      '_');
  return name.find_first_not_of("._") == std::string::npos ? "world" : name;
}

// Generous for a small world. It shrinks as the cost of a second grows, down to a quarter second.
Window window_for(const World& world) {
  using namespace std::chrono_literals;
  constexpr double affordable_steps_a_second = 2000 * 60;

  const double steps = static_cast<double>(world.size()) * world.settings().tick_rate;
  const double share = affordable_steps_a_second / std::max(steps, affordable_steps_a_second);
  const auto scaled = [&](std::chrono::milliseconds full) {
    return std::max(std::chrono::round<std::chrono::milliseconds>(full * share), 250ms);
  };
  return {.past = scaled(5s), .future = scaled(3s)};
}

std::unique_ptr<transport::Server> open_viewer_port(std::optional<std::uint16_t> port) {
  const auto open = [](std::uint16_t number) {
    return std::make_unique<transport::Server>(
        transport::ServerOptions{.http = transport::Address{"127.0.0.1", number}});
  };
  try {
    return open(port.value_or(transport::default_http_port));
  } catch (const Error& error) {
    if (port) {
      throw Error(error.code(), "--port", error.reason());
    }
    return open(0);
  }
}

void announce_view(const transport::Address& address, const std::string& world, bool as_json) {
  const std::string url = "http://" + address.text() + "/?world=" + world;
  if (!as_json) {
    print("Open " + url + " in a browser. Ctrl+C stops.\n");
    return;
  }
  JsonWriter json(print);
  json.object([&] {
    json.member("http", address.text());
    json.member("world", world);
    json.member("url", url);
  });
}

ExitStatus view(const ViewRequest& request, const io::Scene& scene) {
  const auto server = open_viewer_port(request.port);
  WorldService service({.limits = {.world = request.scene.options.limits},
                        .rules = {load_plugins(request.scene.plugins)}});
  const std::string name = world_name_for(request.scene.file);
  service.add(name, scene, window_for(scene.world));
  return serve_until_stopped(
      *server, service, [&] { announce_view(*server->http_address(), name, request.scene.json); });
}

}  // namespace

Subcommand view_subcommand() {
  const auto request = std::make_shared<ViewRequest>();
  const Argument port{"--port", "N", "On loopback (default: 8080, or any if that is taken)",
                      [&target = request->port](const std::string& text) {
                        target = static_cast<std::uint16_t>(parse_whole(text, 0, 65535));
                      }};
  return {.name = "view",
          .summary = "Show a scene and its future in a browser",
          .example = "foretick view examples/pool.json",
          .arguments = scene_arguments(request->scene, {port}),
          .run = [request] {
            prepare_to_serve();
            return with_scene(request->scene,
                              [&](io::Scene& scene) { return view(*request, scene); });
          }};
}

}  // namespace foretick::server
