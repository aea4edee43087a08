#include "world/forecast_builder.hpp"

#include <algorithm>

#include "math/sort.hpp"
#include "world/path.hpp"

namespace foretick::detail {

ForecastBuilder::ForecastBuilder(const History& history,
                                 std::optional<std::span<const EntityId>> ids, Include include)
    : history_(history), follows_all_(!ids), include_(include) {
  for (const EntityId id : ids.value_or(std::span<const EntityId>())) {
    follow(id);
  }
}

void ForecastBuilder::start(const Frame& frame, Ticks from) {
  if (follows_all_) {
    frame.state().for_each_entity([&](EntityView entity) { follow(entity.identity->id); });
  }
  for (std::size_t number = 0; number < seen_.size(); ++number) {
    Prediction& prediction = forecast_.entities[number];
    const EntityView entity = frame.find(prediction.id);
    seen_[number] = static_cast<bool>(entity);
    if (entity && include_.path && from.fraction == 0) {
      prediction.path.push_back(path_point(state_of(entity), history_.rules().milliseconds(from)));
    }
  }
  follow_joints(frame, {});
}

bool ForecastBuilder::needs_steps() const {
  return follows_all_ || include_.events || include_.path || include_.joints ||
         (!include_.unknown_ids && std::ranges::count(seen_, false) > 0);
}

void ForecastBuilder::take(const StepView& step) {
  for (const Event& event : follows_all_ ? step.after.events() : step.after.events_of(numbers_)) {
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

Forecast ForecastBuilder::finish(const Instant& instant) {
  for (std::size_t number = 0; number < seen_.size(); ++number) {
    Prediction& prediction = forecast_.entities[number];
    if (!seen_[number] && !include_.unknown_ids) {
      throw_no_such_entity(prediction.id);
    }
    prediction.state = instant.state_of(prediction.id);
  }
  for (const JointId id : joints_) {
    forecast_.joints.push_back({id, instant.joint_state(id)});
  }
  if (!std::ranges::is_sorted(forecast_.entities, {}, &Prediction::id)) {
    unstable_sort(forecast_.entities, {}, &Prediction::id);
  }
  return std::move(forecast_);
}

std::uint32_t ForecastBuilder::follow(EntityId id) {
  const auto [number, is_new] = numbers_.insert(id);
  if (is_new) {
    forecast_.entities.push_back({.id = id});
    seen_.push_back(false);
  }
  return number;
}

void ForecastBuilder::follow_joints(const Frame& frame, const Frame& earlier) {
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

void ForecastBuilder::add_event(const Event& event) {
  check_event_count(forecast_.events.size() + 1, history_);
  forecast_.events.push_back(event);
  for (const EntityId id : {event.a, event.b}) {
    if (const std::uint32_t number = numbers_.find(id); number != no_index) {
      forecast_.entities[number].events.push_back(event);
    }
  }
}

void ForecastBuilder::extend_paths(const StepView& step) {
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

}  // namespace foretick::detail
