#include <fmt/core.h>
#include <unistd.h>

#include <chrono>
#include <memory>

#include "cli/joint_report.hpp"
#include "cli/report.hpp"
#include "cli/run_stats.hpp"
#include "cli/scene_request.hpp"
#include "cli/subcommands.hpp"
#include "foretick/io/snapshot.hpp"
#include "output/progress_bar.hpp"
#include "output/standard_output.hpp"
#include "output/text.hpp"

namespace foretick::server {
namespace {

struct RunRequest {
  SceneRequest scene;
  Tick ticks = 0;
  bool events = false;
  bool summary = false;
  std::optional<std::filesystem::path> save;
};

struct Run {
  std::vector<Event> events;
  RunStats stats;
};

// Refuses before a long run what would otherwise fail, or do harm, after it.
void check_destination(const std::filesystem::path& file, const RunRequest& request,
                       const io::Scene& scene) {
  const auto refuse = [&](const std::string& reason) {
    throw Error(ErrorCode::io_failure, "--save", '"' + file.string() + "\" " + reason);
  };

  std::error_code absent;
  if (!scene.from_snapshot && equivalent(file, request.scene.file, absent)) {
    refuse("is the scene itself, which a snapshot would replace");
  }
  if (!file.has_filename() || is_directory(file, absent)) {
    refuse("must name a file");
  }
  if (file.has_parent_path() && !is_directory(file.parent_path(), absent)) {
    refuse("is in a folder that does not exist");
  }
}

void keep_events(std::span<const Event> events, const Limits& limits, Run& run) {
  if (run.events.size() + events.size() > limits.max_events) {
    throw Error(
        ErrorCode::limit_exceeded, "max_events",
        fmt::format("there would be over {} events to list; run fewer ticks, or leave out --events",
                    limits.max_events));
  }
  run.events.insert(run.events.end(), events.begin(), events.end());
}

Run step_through(World& world, const RunRequest& request) {
  Run run;
  ProgressBar progress(request.ticks, isatty(STDERR_FILENO) != 0 ? stderr : nullptr);

  for (Tick done = 1; done <= request.ticks; ++done) {
    const auto start = std::chrono::steady_clock::now();
    const std::span<const Event> events = world.step();
    const auto finish = std::chrono::steady_clock::now();

    run.stats.add(world.stats(), Milliseconds(finish - start).count());
    if (request.events) {
      keep_events(events, world.options().limits, run);
    }
    progress.show(done, finish);
  }
  return run;
}

std::vector<Prediction> present_entities(const World& world) {
  std::vector<Prediction> entities;
  for (const EntityState& state : world.states()) {
    entities.push_back({.id = state.id, .state = state});
  }
  return entities;
}

std::vector<JointPrediction> present_joints(const World& world) {
  std::vector<JointPrediction> joints;
  for (const JointState& state : world.joint_states()) {
    joints.push_back({state.id, state});
  }
  return joints;
}

void print_json(const World& world, const Run& run, const RunRequest& request) {
  JsonWriter json(print);
  json.object([&] {
    json.member("tick", world.tick());
    json.member("hash", hash_text(world.hash()));
    if (!request.summary) {
      const Roster roster(world.snapshot());
      write_entities(json, present_entities(world), roster);
      write_joints(json, present_joints(world), roster);
    }
    if (request.events) {
      write_events(json, run.events);
    }
    run.stats.write(json);
  });
}

void print_tables(const World& world, const Run& run, const RunRequest& request) {
  const std::size_t joints = world.joint_count();
  print(fmt::format("Tick {}, hash {}, entities {}{}\n", world.tick(), hash_text(world.hash()),
                    world.size(), joints > 0 ? fmt::format(", joints {}", joints) : ""));
  if (!request.summary) {
    const Roster roster(world.snapshot());
    print_entities(present_entities(world), roster);
    print_joints(present_joints(world), roster);
  }
  if (request.events) {
    print_events(run.events);
  }
  run.stats.print_tables();
}

ExitStatus run_scene(io::Scene& scene, const RunRequest& request) {
  if (request.save) {
    check_destination(*request.save, request, scene);
  }

  const Run run = step_through(scene.world, request);
  if (request.save) {
    io::save_snapshot(scene.world.snapshot(), *request.save);
  }

  if (request.scene.json) {
    print_json(scene.world, run, request);
  } else {
    print_tables(scene.world, run, request);
  }
  return ExitStatus::success;
}

}  // namespace

Subcommand run_subcommand() {
  const auto request = std::make_shared<RunRequest>();
  const std::vector<Argument> arguments{
      {"--ticks", "N", "How many ticks to step",
       [request](const std::string& text) { request->ticks = parse_whole(text); }, Occurs::once},
      flag("--events", "List the events on the way", request->events),
      flag("--summary", "Leave out the entities and joints", request->summary),
      {"--save", "FILE", "Write a snapshot of the last tick, to go on from later",
       [request](const std::string& text) { request->save = text; }},
  };

  return {.name = "run",
          .summary = "Step a scene, and print its state and the work done",
          .example = "foretick run examples/pool.json --ticks 600 --save pool.snapshot",
          .arguments = scene_arguments(request->scene, arguments),
          .run = [request] {
            return with_scene(request->scene,
                              [&](io::Scene& scene) { return run_scene(scene, *request); });
          }};
}

}  // namespace foretick::server
