#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <memory>
#include <mutex>

#include "cli/joint_report.hpp"
#include "cli/report.hpp"
#include "cli/scene_request.hpp"
#include "cli/subcommands.hpp"
#include "output/progress_bar.hpp"
#include "output/standard_output.hpp"
#include "output/text.hpp"

namespace foretick::server {
namespace {

struct PredictRequest {
  SceneRequest scene;
  Milliseconds ahead{};
  std::vector<std::string> entities;
  std::optional<std::filesystem::path> plans;
  bool events = false;
  bool path = false;
  bool csv = false;
};

struct Future {
  Roster roster;
  Forecast forecast{};
  std::uint64_t hash = 0;  // Of the last whole tick. Only with plans.
};

struct Answer {
  Future plain;
  std::vector<Future> branches{};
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

Future future_of(const Outlook& source, Roster roster, const std::vector<EntityId>& ids,
                 const PredictRequest& request) {
  // An entity of one plan need not exist under another.
  const Include include{.events = request.events,
                        .path = request.path || request.csv,
                        .unknown_ids = true,
                        .joints = !request.csv};
  return {std::move(roster),
          ids.empty() ? source.predict_all(request.ahead, include)
                      : source.predict(ids, request.ahead, include),
          request.plans ? source.hash(request.ahead) : 0};
}

std::vector<Branch> try_plans(const Timeline& timeline, const std::vector<Plan>& plans,
                              const std::filesystem::path& file) {
  try {
    return timeline.what_if(plans);
  } catch (const Error& error) {
    throw Error(error.code(), file.string(), error.what());
  }
}

Answer predict(const io::Scene& scene, const PredictRequest& request) {
  const std::vector<Plan> plans =
      request.plans ? io::load_plans(*request.plans, scene.kinds) : std::vector<Plan>();

  const Ticks ahead = Duration(request.ahead).in_ticks(scene.world.settings().tick_rate);
  Frontier frontier(scene.world.tick(), ahead.whole + (ahead.fraction > 0 ? 1 : 0));

  // Only plans need the frames kept.
  const Timeline timeline(scene.world, {.past = Ticks{}, .future = request.plans ? ahead : Ticks{}},
                          {}, [&](Tick tick) { frontier.reach(tick); });
  const std::vector<Branch> branches =
      request.plans ? try_plans(timeline, plans, *request.plans) : std::vector<Branch>();

  std::vector<Roster> rosters{Roster(timeline, request.ahead)};
  for (const Branch& branch : branches) {
    rosters.emplace_back(branch, request.ahead);
  }
  const std::vector<EntityId> ids = find_entities(request.entities, rosters);
  frontier.restart();

  Answer answer{.plain = future_of(timeline, std::move(rosters.front()), ids, request)};
  for (std::size_t plan = 0; plan < branches.size(); ++plan) {
    answer.branches.push_back(
        future_of(branches[plan], std::move(rosters[plan + 1]), ids, request));
  }
  return answer;
}

void print_json(const Answer& answer, const PredictRequest& request) {
  JsonWriter json(print);
  const auto write_future = [&](const Future& future) {
    if (request.plans) {
      json.member("hash", hash_text(future.hash));
    }
    write_entities(json, future.forecast.entities, future.roster);
    write_joints(json, future.forecast.joints, future.roster);
    if (request.events) {
      write_events(json, future.forecast.events);
    }
  };

  json.object([&] {
    write_future(answer.plain);
    if (request.plans) {
      json.key("branches").objects(answer.branches, write_future);
    }
  });
}

void print_tables(const Answer& answer, Tick present, const PredictRequest& request) {
  const auto print_future = [&](const std::string& title, const Future& future) {
    print(request.plans ? fmt::format("{}, hash {}\n", title, hash_text(future.hash))
                        : title + '\n');
    print_entities(future.forecast.entities, future.roster);
    print_joints(future.forecast.joints, future.roster);
    if (request.events) {
      print_events(future.forecast.events);
    }
  };

  print_future(fmt::format("{} ms after tick {}", request.ahead.count(), present), answer.plain);
  for (std::size_t index = 0; index < answer.branches.size(); ++index) {
    print_future(fmt::format("\nWith plans[{}]", index), answer.branches[index]);
  }
}

ExitStatus predict_scene(const io::Scene& scene, const PredictRequest& request) {
  const Answer answer = predict(scene, request);
  if (request.csv) {
    print_paths_as_csv(answer.plain.forecast.entities, answer.plain.roster);
  } else if (request.scene.json) {
    print_json(answer, request);
  } else {
    print_tables(answer, scene.world.tick(), request);
  }
  return ExitStatus::success;
}

}  // namespace

Subcommand predict_subcommand() {
  const auto request = std::make_shared<PredictRequest>();
  const std::vector<Argument> arguments{
      {"--ms", "MS", "How many milliseconds to look ahead",
       [request](const std::string& text) {
         request->ahead = Milliseconds(parse_non_negative(text));
       },
       Occurs::once},
      {"--entity", "ID_OR_NAME", "Only this entity, or those of this name; may be repeated",
       [request](const std::string& text) { request->entities.push_back(text); },
       Occurs::repeatedly},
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
