#include "timeline/pursuit.hpp"

#include <algorithm>

#include "dynamics/commit/event_order.hpp"
#include "math/range_check.hpp"
#include "world/forecast.hpp"

namespace foretick::detail {
namespace {

/// Visits the steps from the present on for as long as `visit` returns true. Throws
/// Error{not_found} if it sees them all and one of the entities is in none.
void follow(const History& history, std::vector<EntityId> unseen, Duration within,
            FunctionRef<bool(const StepView&)> visit) {
  const Ticks present{history.present};
  if (within.in_ticks(history.rules().settings.tick_rate).whole < 0) {
    throw Error(ErrorCode::invalid_argument, "within", "must not be negative");
  }
  std::erase_if(unseen, [&](EntityId id) { return bool(history.kept(history.present).find(id)); });

  FrameReader frames(history);
  for_each_step(frames, present, history.locate(within), [&](const StepView& step) {
    std::erase_if(unseen, [&](EntityId id) { return bool(step.track(id).opening()); });
    return visit(step);
  });
  if (!unseen.empty()) {
    throw_no_such_entity(unseen.front());
  }
}

/// An entity's origin, on one leg.
struct Mover {
  [[nodiscard]] Vec2 position(double time) const {
    return kinetics_on(leg, *measures, time).position;
  }

  [[nodiscard]] Vec2 velocity(double time) const {
    const Vec2 to_centre =
        rotate(pose_on(leg.segment, *measures, time).rotation, measures->centroid);
    return velocity_at(leg.segment, time) - spin_at(leg.segment, time) * perpendicular(to_centre);
  }

  Leg leg;
  const Measures* measures;
  Interval span;  ///< Within the step's own.
};

std::vector<Mover> movers_of(const StepView& step, EntityId id) {
  const Track track = step.track(id);
  const double end = step.to * step.rules.dt;
  std::vector<Mover> movers;
  for (std::size_t number = 0; number < track.leg_count(); ++number) {
    const Leg leg = track.leg(number);
    const double next = number + 1 < track.leg_count() ? track.leg(number + 1).segment.start : end;
    if (leg.kind != LegKind::gone && leg.segment.start <= end) {
      movers.push_back(
          {leg, &track.opening().profile().measures(), {leg.segment.start, std::min(next, end)}});
    }
  }
  return movers;
}

/// Where `function` changes sign, given that it does so once in `span`.
double bisect(Interval span, FunctionRef<double(double)> function) {
  constexpr int halvings = 52;
  const bool starts_negative = function(span.from) < 0;
  for (int i = 0; i < halvings; ++i) {
    const double middle = (span.from + span.to) / 2;
    ((function(middle) < 0) == starts_negative ? span.from : span.to) = middle;
  }
  return span.to;
}

/// Times, from one end of `span` to the other, between which a function with this slope only
/// rises or only falls. A leg is at most a tick of a parabola, so a few slices tell its turns
/// apart.
std::vector<double> monotonic_cuts(Interval span, FunctionRef<double(double)> slope) {
  constexpr int slices = 4;
  std::vector<double> cuts{span.from};
  for (int i = 1; i <= slices; ++i) {
    const Interval slice{cuts.back(), span.from + (span.to - span.from) * i / slices};
    if ((slope(slice.from) < 0) != (slope(slice.to) < 0)) {
      cuts.push_back(bisect(slice, slope));
    }
    cuts.push_back(slice.to);
  }
  return cuts;
}

void approach_on_legs(const StepView& step, const Mover& a, const Mover& b,
                      std::optional<Approach>& best) {
  const Interval span{std::max(a.span.from, b.span.from), std::min(a.span.to, b.span.to)};
  if (span.from > span.to) {
    return;
  }
  const auto offset = [&](double time) {
    return shortest_offset(step.rules.torus, b.position(time) - a.position(time));
  };
  const auto slope = [&](double time) {
    return dot(offset(time), b.velocity(time) - a.velocity(time));
  };

  // Rounding must not make a later moment of a steady distance look nearer.
  constexpr double clearly = 1 - 1e-12;
  for (const double time : monotonic_cuts(span, slope)) {
    const double distance = length(offset(time));
    if (!best || distance < clearly * best->distance) {
      best = {step.milliseconds(time / step.rules.dt), distance, a.position(time),
              b.position(time)};
    }
  }
}

struct Shot {
  Vec2 from;
  double speed = 0;
  Tick fired = 0;
};

std::optional<Aim> aim_on_leg(const StepView& step, const Shot& shot, const Mover& target) {
  const double flown = static_cast<double>(step.before.tick() - shot.fired) * step.rules.dt;
  const auto offset = [&](double time) {
    return shortest_offset(step.rules.torus, target.position(time) - shot.from);
  };
  const auto lead = [&](double time) { return shot.speed * (flown + time) - length(offset(time)); };
  const auto slope = [&](double time) {
    return shot.speed * length(offset(time)) - dot(offset(time), target.velocity(time));
  };

  // A leg's ends are not exactly its neighbours', so a meeting may fall between the two.
  const double rounding = bounds_slack(*target.measures, target.position(target.span.from));
  const std::vector<double> cuts = monotonic_cuts(target.span, slope);
  for (std::size_t i = 1; i < cuts.size(); ++i) {
    const bool crosses = (lead(cuts[i - 1]) < 0) != (lead(cuts[i]) < 0);
    if (!crosses && std::abs(lead(cuts[i - 1])) > rounding) {
      continue;
    }
    const double time = crosses ? bisect({cuts[i - 1], cuts[i]}, lead) : cuts[i - 1];
    const double distance = length(offset(time));
    const Vec2 direction = distance > 0 ? offset(time) / distance : Vec2{1, 0};
    return Aim{shot.speed * direction, target.position(time),
               step.milliseconds(time / step.rules.dt)};
  }
  return std::nullopt;
}

}  // namespace

std::optional<Event> find_next_hit(const History& history, EntityId id, Duration within) {
  std::optional<Event> hit;
  follow(history, {id}, within, [&](const StepView& step) {
    step.after.for_each_event_of(id, [&](const Event& event) {
      if (event.type == EventType::begin && step.holds(event) &&
          (!hit || comes_before(event, *hit))) {
        hit = event;
      }
    });
    return !hit;
  });
  return hit;
}

std::optional<Approach> find_closest_approach(const History& history, EntityId a, EntityId b,
                                              Duration within) {
  std::optional<Approach> best;
  const Frame& now = history.kept(history.present);
  if (now.find(a) && now.find(b)) {
    const Vec2 at_a = now.find(a).kinetics->position;
    const Vec2 at_b = now.find(b).kinetics->position;
    best = {history.rules().milliseconds({history.present}),
            length(shortest_offset(history.rules().torus, at_b - at_a)), at_a, at_b};
  }

  follow(history, {a, b}, within, [&](const StepView& step) {
    const std::vector<Mover> movers_b = movers_of(step, b);
    for (const Mover& mover_a : movers_of(step, a)) {
      for (const Mover& mover_b : movers_b) {
        approach_on_legs(step, mover_a, mover_b, best);
      }
    }
    return true;
  });
  return best;
}

std::optional<Aim> find_aim(const History& history, Vec2 from, double speed, EntityId target,
                            Duration within) {
  check_position("from", from);
  check_range("speed", speed, 1 / max_speed, max_speed);

  std::optional<Aim> aim;
  follow(history, {target}, within, [&](const StepView& step) {
    for (const Mover& mover : movers_of(step, target)) {
      aim = aim ? aim : aim_on_leg(step, {from, speed, history.present}, mover);
    }
    return !aim;
  });
  return aim;
}

}  // namespace foretick::detail
