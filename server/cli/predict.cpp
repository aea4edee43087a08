#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <memory>
#include <mutex>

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
  Frontier(Tick present, Tick total)
      : present_(present), bar_(total, isatty(STDERR_FILENO) != 0 ? stderr : nullptr) {}

  void reach(Tick tick) {
    const std::scoped_lock lock(mutex_);
    done_ = std::max(done_, tick - present_);
    bar_.show(done_, ProgressBar::Clock::now());
  }

 private:
  Tick present_;
  Tick done_ = 0;
  std::mutex mutex_;
  ProgressBar bar_;
};

Forecast forecast_of(const Outlook& source, const std::vector<EntityId>& ids,
                     const PredictRequest& request) {
  const Include include{.events = request.events, .path = request.path || request.csv};
  return ids.empty() ? source.predict_all(request.ahead, include)
                     : source.predict(ids, request.ahead, include);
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
  Answer answer{.plain = {Roster(scene.world)}};
  const std::vector<EntityId> ids = answer.plain.roster.find(request.entities);
  const std::vector<Plan> plans =
      request.plans ? io::load_plans(*request.plans, scene.kinds) : std::vector<Plan>();

  const Ticks ahead = Duration(request.ahead).in_ticks(scene.world.settings().tick_rate);
  Frontier frontier(scene.world.tick(), ahead.whole + (ahead.fraction > 0 ? 1 : 0));

  // Only plans need the frames kept.
  const Timeline timeline(scene.world, {.past = Ticks{}, .future = request.plans ? ahead : Ticks{}},
                          {}, [&](Tick tick) { frontier.reach(tick); });
  answer.plain.forecast = forecast_of(timeline, ids, request);
  if (!request.plans) {
    return answer;
  }

  answer.plain.hash = timeline.hash(request.ahead);
  for (const Branch& branch : try_plans(timeline, plans, *request.plans)) {
    answer.branches.push_back(
        {Roster(branch.world()), forecast_of(branch, ids, request), branch.hash(request.ahead)});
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
