#pragma once

#include <filesystem>
#include <functional>
#include <vector>

#include "cli/command_line.hpp"
#include "foretick/io/scene.hpp"

namespace foretick::server {

/// What every subcommand that works on a scene is told.
struct SceneRequest {
  std::filesystem::path file{};
  Options options{};
  std::vector<std::filesystem::path> plugins{};
  bool json = false;
  int least_threads_allowed = 0;  ///< For work that picks its own numbers of threads.
};

/// --plugin, which adds to `files`.
[[nodiscard]] Argument plugin_option(std::vector<std::filesystem::path>& files);

/// SCENE, then `own`, then --plugin, --json, --threads and the limits. They write to `request`.
[[nodiscard]] std::vector<Argument> scene_arguments(SceneRequest& request,
                                                    const std::vector<Argument>& own);

/// --ms, which writes to `ahead`.
[[nodiscard]] Argument milliseconds(std::string help, Milliseconds& ahead,
                                    Occurs occurs = Occurs::optionally);

/// --entity, which adds to `words`.
[[nodiscard]] Argument entity_words(std::string help, std::vector<std::string>& words);

/// Loads the plug-ins and the scene and runs `work`, with as many threads as were asked for.
ExitStatus with_scene(const SceneRequest& request,
                      const std::function<ExitStatus(io::Scene&)>& work);

}  // namespace foretick::server
