#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <memory>
#include <mutex>

#include "cli/joint_report.hpp"
#include "cli/report.hpp"
#include "cli/scene_request.hpp"
#include "cli/subcommands.hpp"
#include "cli/until.hpp"
#include "output/progress_bar.hpp"
#include "output/standard_output.hpp"
#include "output/text.hpp"

namespace foretick::server {
namespace {

struct PredictRequest {
  SceneRequest scene;
  Milliseconds ahead{};
  std::vector<std::string> entities;
  UntilWords until;
  std::optional<std::filesystem::path> plans;
  bool events = false;
  bool path = false;
  bool csv = false;
};

void check_formats(const PredictRequest& request) {
  if (request.csv && (request.scene.json || request.events || request.plans)) {
    throw Error(ErrorCode::invalid_argument, "--csv",
                "prints paths alone, so it cannot go with --json, --events or --what-if");
  }
  if (request.path && !request.scene.json && !request.csv) {
    throw Error(ErrorCode::invalid_argument, "--path", "needs --json; --csv prints paths as rows");
  }
}

/// Shows the furthest tick so far. Plans go over the same ticks again, in parallel.
class Frontier {
 public:
  Frontier(Tick present, Tick total) : present_(present), total_(total) { restart(); }

  void restart() {
    done_ = 0;
    bar_.emplace(total_, isatty(STDERR_FILENO) != 0 ? stderr : nullptr);
  }

  void hide() { bar_.reset(); }

  void reach(Tick tick) {
    const std::scoped_lock lock(mutex_);
    done_ = std::max(done_, tick - present_);
    bar_->show(done_, ProgressBar::Clock::now());
  }

 private:
  Tick present_;
  Tick total_;
  Tick done_ = 0;
  std::mutex mutex_;
  std::optional<ProgressBar> bar_;
};

std::string word_for(EndedBy ending) {
  constexpr std::array words{"horizon", "event", "rest"};
  return words.at(static_cast<std::size_t>(ending));
}

// Each takes the plain future, and then one for each plan.

void print_json(std::span<const Future> futures, const PredictRequest& request) {
  JsonWriter json(print);
  const auto write_future = [&](const Future& future) {
    const Outcome& outcome = future.outcome;
    if (request.plans) {
      json.member("hash", hash_text(outcome.hash));
    }
    if (!request.until.empty()) {
      json.member("ended_by", word_for(outcome.ended_by));
      json.member("time_ms", outcome.time_ms);
    }
    write_entities(json, outcome.forecast.entities, future.roster);
    write_joints(json, outcome.forecast.joints, future.roster);
    if (request.events) {
      write_events(json, outcome.forecast.events);
    }
  };

  json.object([&] {
    write_future(futures.front());
    if (request.plans) {
      json.key("branches").objects(futures.subspan(1), write_future);
    }
  });
}

void print_tables(std::span<const Future> futures, Tick present, const PredictRequest& request) {
  const auto print_future = [&](std::string title, const Future& future) {
    const Outcome& outcome = future.outcome;
    if (outcome.ended_by != EndedBy::horizon) {
      title += fmt::format(", ended by {} at {} ms", word_for(outcome.ended_by),
                           rounded(outcome.time_ms));
    }
    print(request.plans ? fmt::format("{}, hash {}\n", title, hash_text(outcome.hash))
                        : title + '\n');
    print_entities(outcome.forecast.entities, future.roster);
    print_joints(outcome.forecast.joints, future.roster);
    if (request.events) {
      print_events(outcome.forecast.events);
    }
  };

  print_future(fmt::format("{}{} ms after tick {}", request.until.empty() ? "" : "Up to ",
                           request.ahead.count(), present),
               futures.front());
  for (std::size_t index = 1; index < futures.size(); ++index) {
    print_future(fmt::format("\nWith plans[{}]", index - 1), futures[index]);
  }
}

Rollout asked_rollout(Futures& futures, const PredictRequest& request) {
  const Until until = request.until.look_up(futures);
  return {.until = until,
          .ids = futures.find("--entity", request.entities, until),
          .hash = request.plans.has_value(),
          // An entity of one plan need not exist under another.
          .forecast = Include{.events = request.events,
                              .path = request.path || request.csv,
                              .unknown_ids = true,
                              .joints = !request.csv}};
}

void print_answer(std::span<const Future> futures, Tick present, const PredictRequest& request) {
  if (request.csv) {
    print_paths_as_csv(futures.front().outcome.forecast.entities, futures.front().roster);
  } else if (request.scene.json) {
    print_json(futures, request);
  } else {
    print_tables(futures, present, request);
  }
}

ExitStatus predict_scene(const io::Scene& scene, const PredictRequest& request) {
  PlanFile file;
  if (request.plans) {
    file = {*request.plans, io::load_plans(*request.plans, scene.kinds)};
  }
  const Ticks ahead = Duration(request.ahead).in_ticks(scene.world.settings().tick_rate);
  Frontier frontier(scene.world.tick(), ahead.whole + (ahead.fraction > 0 ? 1 : 0));

  // Plans are repaired against the plain future's frames. If they may end early, the rollouts
  // record only as many as they need.
  const bool keeps_frames = request.plans && request.until.empty();
  const Timeline timeline(scene.world, {.past = Ticks{}, .future = keeps_frames ? ahead : Ticks{}},
                          {}, [&](Tick tick) { frontier.reach(tick); });
  Futures futures(timeline, ahead, std::move(file));
  const Rollout rollout = asked_rollout(futures, request);
  frontier.restart();
  const std::vector<Future> answer = futures.play(rollout);
  frontier.hide();

  print_answer(answer, scene.world.tick(), request);
  return ExitStatus::success;
}

}  // namespace

Subcommand predict_subcommand() {
  const auto request = std::make_shared<PredictRequest>();
  const std::vector<Argument> arguments{
      milliseconds("How many milliseconds to look ahead", request->ahead, Occurs::once),
      entity_words("Only this entity, or those of this name; may be repeated", request->entities),
      {"--until", "END", "End sooner: at rest, or at an EVENT[:ENTITY[:OTHER]]; may be repeated",
       [request](const std::string& text) { request->until.add(text); }, Occurs::repeatedly},
      {"--what-if", "PLANS", R"(Also try each plan of a file: {"plans": [{"commands": [...]}]})",
       [request](const std::string& text) { request->plans = text; }},
      flag("--events", "List the events on the way", request->events),
      flag("--path", "With --json, add each entity's path", request->path),
      flag("--csv", "Print the paths as CSV", request->csv),
  };

  return {.name = "predict",
          .summary = "Print where entities will be after some time",
          .example = "foretick predict examples/pool.json --ms 500 --entity cue --events",
          .arguments = scene_arguments(request->scene, arguments),
          .run = [request] {
            check_formats(*request);
            return with_scene(request->scene,
                              [&](io::Scene& scene) { return predict_scene(scene, *request); });
          }};
}

}  // namespace foretick::server
