#include "cli/scene_request.hpp"

#include <oneapi/tbb/global_control.h>

#include <algorithm>
#include <optional>

#include "plugins/plugin.hpp"

namespace foretick::server {
namespace {

constexpr int max_threads = 256;  // The most that oneTBB starts on every machine.

// Empty if no flag helps, as for a limit that is fixed.
std::string flag_that_mends(const Error& error) {
  const std::string_view message = error.what();
  if (error.code() == ErrorCode::not_found && message.ends_with("is registered in this program")) {
    return "; --plugin loads a game's rules";
  }
  for (const std::string counted :
       {"entities", "joints", "contacts", "candidates", "horizon", "path_points", "events"}) {
    if (error.code() == ErrorCode::limit_exceeded &&
        message.find("max_" + counted) != std::string_view::npos) {
      std::string flag = "--max-" + counted;
      std::ranges::replace(flag, '_', '-');
      return "; " + flag + " raises the limit";
    }
  }
  return "";
}

}  // namespace

Argument plugin_option(std::vector<std::filesystem::path>& files) {
  return {"--plugin", "FILE", "A game's rules, as a shared library; may be repeated",
          [&files](const std::string& text) { files.emplace_back(text); }, Occurs::repeatedly};
}

std::vector<Argument> scene_arguments(SceneRequest& request, const std::vector<Argument>& own) {
  std::vector<Argument> arguments{{.name = "SCENE",
                                   .value = "FILE",
                                   .help = "A scene or a snapshot",
                                   .take = [&](const std::string& text) { request.file = text; },
                                   .occurs = Occurs::once}};
  arguments.insert(arguments.end(), own.begin(), own.end());

  const auto take_threads = [&](const std::string& text) {
    request.options.threads = static_cast<int>(parse_whole(text, 1, max_threads));
  };
  Limits& limits = request.options.limits;
  arguments.insert(
      arguments.end(),
      {plugin_option(request.plugins),
       flag("--json", "Print one JSON object", request.json),
       {"--threads", "N", "Threads to use (default: one for each core)", take_threads},
       limit("--max-entities", "Entities in the world", limits.max_entities),
       limit("--max-joints", "Joints in the world", limits.max_joints),
       limit("--max-contacts", "Contacts at the end of a tick", limits.max_contacts),
       limit("--max-candidates", "Pairs that leave the grid in a tick", limits.max_candidates),
       limit("--max-horizon", "Ticks that a prediction looks ahead", limits.max_horizon),
       limit("--max-path-points", "Path points in a prediction", limits.max_path_points),
       limit("--max-events", "Events in a prediction, or listed by a run", limits.max_events)});
  return arguments;
}

Argument milliseconds(std::string help, Milliseconds& ahead, Occurs occurs) {
  return {"--ms", "MS", std::move(help),
          [&ahead](const std::string& text) { ahead = Milliseconds(parse_non_negative(text)); },
          occurs};
}

Argument entity_words(std::string help, std::vector<std::string>& words) {
  return {"--entity", "ID_OR_NAME", std::move(help),
          [&words](const std::string& text) { words.push_back(text); }, Occurs::repeatedly};
}

ExitStatus with_scene(const SceneRequest& request,
                      const std::function<ExitStatus(io::Scene&)>& work) {
  // Without this, oneTBB starts no more threads than there are cores.
  std::optional<tbb::global_control> parallelism;
  const int threads = std::max(request.options.threads, request.least_threads_allowed);
  if (threads > 0) {
    parallelism.emplace(tbb::global_control::max_allowed_parallelism, threads);
  }

  Options options = request.options;
  options.behaviors = behaviors_of(load_plugins(request.plugins));
  try {
    io::Scene scene = io::load_scene(request.file, options);
    return work(scene);
  } catch (const Error& error) {
    throw Error(error.code(), error.field(), error.reason() + flag_that_mends(error));
  }
}

}  // namespace foretick::server
