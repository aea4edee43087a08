#include "dynamics/sensors/watch.hpp"

#include "dynamics/contacts/encounter.hpp"

namespace foretick::detail {
namespace {

Event end_at(double time, const Watch& watch, const Rules& rules) {
  Event end = end_of(contact_for(watch.overlap));
  end.fraction = time / rules.dt;
  return end;
}

Event begin_at(const Encounter& entry, const MovingBody& sensor, const MovingBody& target,
               const Rules& rules) {
  const Manifold& manifold = entry.manifold;
  const Vec2 middle = (manifold.points[0].point + manifold.points[manifold.count - 1].point) / 2;
  const MovingBody image = shifted(target, entry.shift);
  const Centres centres(sensor, image, entry.time);

  Event begin{.type = EventType::begin,
              .a = sensor.id,
              .b = target.id,
              .fraction = entry.time / rules.dt,
              .point = centres.origin + middle,
              .normal = manifold.normal,
              .value = std::max(
                  0.0, approach_speed(sensor, image, centres, middle, manifold.normal, entry.time)),
              .sensed = true};
  name_parts(*sensor.profile, manifold.piece_a, *target.profile, manifold.piece_b, begin);
  return begin;
}

double start_of_next(std::span<const Leg> legs) {
  return legs.size() > 1 ? legs[1].segment.start : infinity;
}

}  // namespace

bool follow(const Watch& watch, bool overlapped, const Rules& rules, std::vector<Event>& events) {
  std::span<const Leg> own = watch.owner_legs;
  std::span<const Leg> others = watch.target_legs;
  Relation relation{.touching = overlapped};
  std::uint32_t changes = 0;

  while (own.front().kind != LegKind::gone && others.front().kind != LegKind::gone) {
    const MovingBody sensor{watch.overlap.owner, &watch.sensor, own.front()};
    const MovingBody target{watch.overlap.other, &watch.target, others.front()};
    for (; changes < max_changes_of_a_pair; ++changes) {
      const std::optional<Encounter> next = next_encounter(sensor, target, relation, rules);
      if (!next) {
        break;
      }
      events.push_back(relation.touching ? end_at(next->time, watch, rules)
                                         : begin_at(*next, sensor, target, rules));
      relation = {.touching = !relation.touching, .since = next->time};
    }

    if (own.size() == 1 && others.size() == 1) {
      return relation.touching;
    }
    std::span<const Leg>& sooner = start_of_next(own) <= start_of_next(others) ? own : others;
    sooner = sooner.subspan(1);
  }

  if (relation.touching) {
    const double death = std::max(own.front().segment.start, others.front().segment.start);
    events.push_back(end_at(death, watch, rules));
  }
  return false;
}

}  // namespace foretick::detail
