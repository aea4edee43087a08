#include "world/path.hpp"

namespace foretick::detail {
namespace {

PathPoint point_on(const Leg& leg, const Track& track, const StepView& step, double time) {
  const Kinetics kinetics = kinetics_on(leg, track.opening().profile().measures(), time);
  return {step.milliseconds(time / step.rules.dt), kinetics.position, kinetics.velocity,
          kinetics.angle};
}

/// The first point of a path, or the place that a command moved the entity to.
void add_opening(const StepView& step, const Track& track, std::vector<PathPoint>& path) {
  const double time_ms = step.milliseconds(step.from);
  if (step.from > 0) {
    if (const auto state = track.state_at(step.from)) {
      path.push_back(path_point(*state, time_ms));
    }
    return;
  }
  PathPoint opening = path_point(state_of(track.opening()), time_ms);
  opening.jump = !path.empty();
  if (path.empty() || path.back().position != opening.position || path.back().time_ms != time_ms) {
    path.push_back(opening);
  }
}

}  // namespace

PathPoint path_point(const EntityState& state, double time_ms) {
  return {time_ms, state.position, state.velocity, state.angle};
}

void extend_path(const StepView& step, EntityId id, std::vector<PathPoint>& path) {
  const Track track = step.track(id);
  if (!track.opening()) {
    return;
  }
  add_opening(step, track, path);

  for (std::size_t number = 1; number < track.leg_count(); ++number) {
    const Leg leg = track.leg(number);
    const double time = leg.segment.start;
    if (!step.holds({.fraction = time / step.rules.dt})) {
      continue;
    }
    if (leg.kind == LegKind::jump) {
      path.push_back(point_on(track.leg(number - 1), track, step, time));
    }
    path.push_back(point_on(leg, track, step, time));
    path.back().jump = leg.kind == LegKind::jump;
  }

  const EntityView at_end = step.after.find(id);
  const std::optional<EntityState> last = step.to < 1 ? track.state_at(step.to)
                                          : at_end    ? std::optional(state_of(at_end))
                                                      : std::nullopt;
  if (last) {
    path.push_back(path_point(*last, step.milliseconds(step.to)));
  }
}

}  // namespace foretick::detail
