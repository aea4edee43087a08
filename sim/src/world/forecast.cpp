#include "world/forecast.hpp"

#include <algorithm>
#include <set>

#include "dynamics/commit/event_order.hpp"
#include "world/instant.hpp"
#include "world/path.hpp"

namespace foretick::detail {
namespace {

/// Builds a forecast from the steps between two times, in order.
class ForecastBuilder {
 public:
  ForecastBuilder(const History& history, std::optional<std::span<const EntityId>> ids,
                  Include include)
      : history_(history), frames_(history), follows_all_(!ids), include_(include) {
    for (const EntityId id : ids.value_or(std::span<const EntityId>())) {
      follow(id);
    }
  }

  Forecast build(Ticks when) {
    const Ticks present{history_.present};
    const Ticks from = std::min(when, present);

    start(frames_.at(from.whole), from);
    if (follows_all_ || include_.events || include_.path || include_.joints ||
        !(include_.unknown_ids || all_seen())) {
      for_each_step(frames_, from, std::max(when, present), [&](const StepView& step) {
        take(step);
        return true;
      });
    }

    const Instant instant(frames_, when);
    for (Prediction& prediction : forecast_.entities) {
      prediction.state = instant.state_of(prediction.id);
    }
    for (const JointId id : joints_) {
      forecast_.joints.push_back({id, instant.joint_state(id)});
    }
    return finish();
  }

 private:
  std::uint32_t follow(EntityId id) {
    const auto [number, is_new] = numbers_.insert(id);
    if (is_new) {
      forecast_.entities.push_back({.id = id});
      seen_.push_back(false);
    }
    return number;
  }

  [[nodiscard]] bool all_seen() const { return std::ranges::count(seen_, false) == 0; }

  void start(const Frame& frame, Ticks from) {
    if (follows_all_) {
      frame.state().for_each_entity([&](EntityView entity) { follow(entity.identity->id); });
    }
    for (std::size_t number = 0; number < seen_.size(); ++number) {
      Prediction& prediction = forecast_.entities[number];
      const EntityView entity = frame.find(prediction.id);
      seen_[number] = static_cast<bool>(entity);
      if (entity && include_.path && from.fraction == 0) {
        prediction.path.push_back(
            path_point(state_of(entity), history_.rules().milliseconds(from)));
      }
    }
    follow_joints(frame, {});
  }

  void follow_joints(const Frame& frame, const Frame& earlier) {
    if (!include_.joints) {
      return;
    }
    const auto add = [&](JointView view) { joints_.insert(view->id); };
    if (follows_all_) {
      frame.for_each_joint_since(earlier, add);
      return;
    }
    for (const Prediction& prediction : forecast_.entities) {
      frame.for_each_joint_of(prediction.id, add);
    }
  }

  [[nodiscard]] std::vector<Event> events_of_followed(const Frame& frame) const {
    if (follows_all_) {
      return frame.events();
    }
    std::vector<Event> events;
    for (const Prediction& prediction : forecast_.entities) {
      frame.for_each_event_of(prediction.id, [&](const Event& event) {
        if (event.a == prediction.id || numbers_.find(event.a) == no_index) {
          events.push_back(event);
        }
      });
    }
    std::ranges::stable_sort(events, comes_before);
    return events;
  }

  void take(const StepView& step) {
    for (const Event& event : events_of_followed(step.after)) {
      if (event.type == EventType::spawn) {
        seen_[follow(event.a)] = true;
      }
      if (event.type == EventType::broken && include_.joints) {
        joints_.insert(event.joint);
      }
      if (include_.events && step.holds(event)) {
        add_event(event);
      }
    }
    follow_joints(step.after, step.before);
    if (include_.path) {
      extend_paths(step);
    }
  }

  void add_event(const Event& event) {
    check_event_count(forecast_.events.size() + 1, history_);
    forecast_.events.push_back(event);
    for (const EntityId id : {event.a, event.b}) {
      if (const std::uint32_t number = numbers_.find(id); number != no_index) {
        forecast_.entities[number].events.push_back(event);
      }
    }
  }

  void extend_paths(const StepView& step) {
    std::size_t points = 0;
    for (Prediction& prediction : forecast_.entities) {
      extend_path(step, prediction.id, prediction.path);
      points += prediction.path.size();
    }
    const std::size_t limit = history_.context.options.limits.max_path_points;
    if (points > limit) {
      throw Error(ErrorCode::limit_exceeded, "max_path_points",
                  "the paths would have over " + std::to_string(limit) +
                      " points; ask for fewer entities or a shorter time");
    }
  }

  Forecast finish() {
    for (std::size_t number = 0; number < seen_.size(); ++number) {
      if (!seen_[number] && !include_.unknown_ids) {
        throw_no_such_entity(forecast_.entities[number].id);
      }
    }
    if (!std::ranges::is_sorted(forecast_.entities, {}, &Prediction::id)) {
      std::ranges::sort(forecast_.entities, {}, &Prediction::id);
    }
    return std::move(forecast_);
  }

  const History& history_;
  FrameReader frames_;
  bool follows_all_;
  Include include_;

  Forecast forecast_;
  IndexMap numbers_;
  std::vector<bool> seen_;
  std::set<JointId> joints_;
};

}  // namespace

void check_event_count(std::size_t count, const History& history) {
  const std::size_t limit = history.context.options.limits.max_events;
  if (count > limit) {
    throw Error(ErrorCode::limit_exceeded, "max_events",
                "there would be over " + std::to_string(limit) +
                    " events; ask for fewer entities or a shorter time");
  }
}

void for_each_step(FrameReader& frames, Ticks from, Ticks to,
                   FunctionRef<bool(const StepView&)> visit) {
  if (from >= to) {
    return;
  }
  Frame before = frames.at(from.whole);
  for (Tick tick = from.whole; Ticks{tick} < to; ++tick) {
    Frame after = frames.at(tick + 1);
    if (!visit({before, after, frames.rules(), tick == from.whole ? from.fraction : 0,
                tick == to.whole ? to.fraction : 1})) {
      return;
    }
    before = std::move(after);
  }
}

Forecast forecast(const History& history, std::optional<std::span<const EntityId>> ids,
                  Duration ahead, Include include) {
  return history.context.arena.compute(
      [&] { return ForecastBuilder(history, ids, include).build(history.locate(ahead)); });
}

Prediction forecast_one(const History& history, EntityId id, Duration ahead, Include include) {
  return std::move(forecast(history, std::span(&id, 1), ahead, include).entities.front());
}

}  // namespace foretick::detail
