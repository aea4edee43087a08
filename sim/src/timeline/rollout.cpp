#include "foretick/rollout.hpp"

#include <atomic>

#include "dynamics/bodies/calm.hpp"
#include "foretick/outlook.hpp"
#include "math/range_check.hpp"
#include "timeline/event_watch.hpp"
#include "timeline/playout.hpp"
#include "world/forecast_builder.hpp"
#include "world/world_data.hpp"

namespace foretick {
namespace detail {
namespace {

/// A recorded tick costs up to twice a plain one, and fewer plans might not win that back.
constexpr std::size_t least_plans_to_record = 8;

/// The time since tick 0 at which a rollout ends at the latest.
Ticks checked_end(const History& history, const Rollout& rollout) {
  const Settings& settings = history.rules().settings;
  if (rollout.until.rest && !settings.sleep) {
    throw Error(ErrorCode::invalid_argument, "until.rest",
                "needs a world in which things sleep, and settings.sleep is off");
  }
  if (within_field("horizon", [&] { return rollout.horizon.in_ticks(settings.tick_rate); }) <
      Ticks{}) {
    throw Error(ErrorCode::invalid_argument, "horizon", "must not be negative");
  }
  return history.locate(rollout.horizon);
}

/// The error of the first plan that fails, whichever thread finds it first.
class FirstFailure {
 public:
  [[nodiscard]] bool is_before(std::size_t plan) const { return plan_ < plan; }

  void note(std::size_t plan, const Error& error) {
    const std::scoped_lock lock(mutex_);
    if (plan < plan_) {
      plan_ = plan;
      error_ = error;
    }
  }

  void throw_if_any() const {
    if (error_) {
      throw error_->within("plans[" + std::to_string(plan_) + "]");
    }
  }

 private:
  std::mutex mutex_;
  std::atomic<std::size_t> plan_ = std::numeric_limits<std::size_t>::max();
  std::optional<Error> error_;
};

/// One call's plans.
class PlanSearch {
 public:
  PlanSearch(const History& history, std::span<const Plan> plans, const Rollout& rollout)
      : history_(history),
        plans_(plans),
        rollout_(rollout),
        end_(checked_end(history, rollout)),
        watch_(rollout),
        base_(history, plans.size() >= least_plans_to_record ? rollout.memory_budget : 0) {}

  std::vector<Outcome> run() {
    std::vector<Outcome> outcomes(plans_.size());
    WorkspacePool workspaces;
    FirstFailure failure;
    for_each_block(plans_.size(), 1, [&](Block block) {
      const std::size_t index = block.index;
      if (failure.is_before(index)) {
        return;
      }
      try {
        workspaces.lend([&](Workspace& lent) { outcomes[index] = play(plans_[index], lent); });
        if (rollout_.take) {
          rollout_.take(index, outcomes[index]);
        }
      } catch (const Error& error) {
        if (error.code() == ErrorCode::cancelled) {
          throw;
        }
        failure.note(index, error);
      }
    });
    failure.throw_if_any();
    return outcomes;
  }

 private:
  Outcome play(const Plan& plan, Workspace& workspace) {
    Playout playout(plan, base_, workspace);
    std::optional<ForecastBuilder> builder = start_forecast(playout.frame());
    const bool needs_paths = builder && rollout_.forecast->path;

    Outcome outcome;
    double share = 1;  // Of the last step, that is played.
    while (outcome.ended_by == EndedBy::horizon && Ticks{playout.frame().tick()} < end_) {
      if (!needs_paths) {
        playout.skip_free_flight(end_.whole - 1);
      }
      share = playout.frame().tick() == end_.whole ? end_.fraction : 1;
      playout.advance(needs_paths || share < 1 ? Record::story : Record::events);

      const StepView step{playout.previous(), playout.frame(), history_.rules(), 0, share};
      if (builder) {
        builder->take(step);
      }
      if (watch_.look(step, outcome.events)) {
        outcome.ended_by = EndedBy::event;
      } else if (rollout_.until.rest && share == 1 && is_at_rest(playout)) {
        outcome.ended_by = EndedBy::rest;
      }
      check_event_count(outcome.events.size(), history_);
    }

    const Instant end(playout.previous(), playout.frame(), share, history_.rules());
    read_end(end, outcome);
    if (builder) {
      outcome.forecast = builder->finish(end);
    }
    if (rollout_.world) {
      outcome.world =
          std::make_shared<World>(WorldAccess::make(playout.context(), end.before.state()));
    }
    return rollout_.score ? scored(outcome) : std::move(outcome);
  }

  [[nodiscard]] std::optional<ForecastBuilder> start_forecast(const Frame& present) const {
    if (!rollout_.forecast) {
      return std::nullopt;
    }
    const std::span<const EntityId> ids = rollout_.ids;
    ForecastBuilder builder(history_, ids.empty() ? std::nullopt : std::optional(ids),
                            *rollout_.forecast);
    builder.start(present, {present.tick()});
    return builder;
  }

  [[nodiscard]] bool is_at_rest(const Playout& playout) const {
    const auto stirs = [&](EntityView entity) {
      const LogicState* logic = entity.identity->logic.get();
      return (logic != nullptr && (has_news(*logic) || logic->expires != 0)) ||
             !is_sleepy(entity.profile(), entity.kinetics->calm_ticks, history_.rules());
    };
    return !playout.awaits_command() && !playout.frame().is_any_awake(stirs) &&
           !playout.frame().has_alarm();
  }

  void read_end(const Instant& end, Outcome& outcome) const {
    outcome.time_ms = end.rules.milliseconds({end.before.tick(), end.fraction});
    outcome.states.reserve(rollout_.ids.size());
    for (const EntityId id : rollout_.ids) {
      outcome.states.push_back(end.state_of(id));
    }
    if (rollout_.hash) {
      outcome.hash = end.before.hash(end.rules);
    }
  }

  [[nodiscard]] Outcome scored(const Outcome& outcome) const {
    return {.ended_by = outcome.ended_by,
            .time_ms = outcome.time_ms,
            .score = rollout_.score(outcome),
            .hash = outcome.hash};
  }

  const History& history_;
  std::span<const Plan> plans_;
  const Rollout& rollout_;
  Ticks end_;
  EventWatch watch_;
  BaseFuture base_;
};

}  // namespace
}  // namespace detail

std::vector<Outcome> Outlook::roll_out(std::span<const Plan> plans, const Rollout& rollout) const {
  return history_->context.arena.compute(
      [&] { return detail::PlanSearch(*history_, plans, rollout).run(); });
}

std::vector<Outcome> World::roll_out(std::span<const Plan> plans, const Rollout& rollout) const {
  return data_->context.arena.compute([&] {
    const detail::History present(data_->context, data_->state());
    return detail::PlanSearch(present, plans, rollout).run();
  });
}

}  // namespace foretick
