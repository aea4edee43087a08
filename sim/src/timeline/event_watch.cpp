#include "timeline/event_watch.hpp"

#include <algorithm>

namespace foretick::detail {
namespace {

bool matches(const EventPattern& pattern, const Event& event) {
  const auto is_pair = [&](EntityId entity, EntityId other) {
    return (pattern.entity == 0 || pattern.entity == entity) &&
           (pattern.other == 0 || pattern.other == other);
  };
  return pattern.type.value_or(event.type) == event.type &&
         pattern.code.value_or(event.code) == event.code &&
         (is_pair(event.a, event.b) || is_pair(event.b, event.a));
}

bool matches_any(std::span<const EventPattern> patterns, const Event& event) {
  return std::ranges::any_of(patterns,
                             [&](const EventPattern& pattern) { return matches(pattern, event); });
}

}  // namespace

EventWatch::EventWatch(const Rollout& rollout) : rollout_(rollout) {
  for (const auto* patterns : {&rollout.events, &rollout.until.events}) {
    for (const EventPattern& pattern : *patterns) {
      const EntityId id = pattern.entity != 0 ? pattern.entity : pattern.other;
      names_all_ = names_all_ && id != 0;
      named_.insert(id);
    }
  }
}

bool EventWatch::look(const StepView& step, std::vector<Event>& kept) const {
  if (named_.size() == 0) {
    return false;
  }

  // To list all of a patched frame's events would cost more than it did to repair it.
  std::vector<Event> spare;
  const bool looks_up = names_all_ && step.after.patched_count() > 0;
  const std::span<const Event> events =
      looks_up ? spare = step.after.events_of(named_) : step.after.events(spare);

  bool ends = false;
  for (const Event& event : events) {
    if (!step.holds(event)) {
      continue;
    }
    if (matches_any(rollout_.events, event)) {
      kept.push_back(event);
    }
    ends = ends || matches_any(rollout_.until.events, event);
  }
  return ends;
}

}  // namespace foretick::detail
