#include "foretick/inspect.hpp"

#include <map>
#include <set>

#include "dynamics/contacts/touches.hpp"
#include "world/world_data.hpp"

namespace foretick::detail {
namespace {

void append_cells(const SortedBoxes& boxes, const Bucket& bucket, std::size_t level,
                  std::vector<GridCell>& cells) {
  const Vec2 size{bucket.cell_width, bucket.cell_height};
  std::map<std::pair<double, double>, std::size_t> counts;
  for (std::uint32_t i = bucket.begin; i < bucket.end; ++i) {
    const FloatBox box = boxes.columns().get(i);
    ++counts[{std::floor(box.min_x / size.x), std::floor(box.min_y / size.y)}];
  }

  for (const auto& [place, count] : counts) {
    const Vec2 corner = boxes.origin + Vec2{place.first * size.x, place.second * size.y};
    cells.push_back({level, {corner, corner + size}, count});
  }
}

std::vector<GridCell> occupied_cells(const SortedBoxes& boxes) {
  std::set<std::uint8_t> levels;
  for (const Bucket& bucket : boxes.buckets) {
    levels.insert(bucket.level);
  }

  std::vector<GridCell> cells;
  for (const Bucket& bucket : boxes.buckets) {
    const auto level = std::distance(levels.begin(), levels.find(bucket.level));
    append_cells(boxes, bucket, static_cast<std::size_t>(level), cells);
  }
  return cells;
}

void append_touching_points(IdPair ids, const State& state, const Rules& rules,
                            std::vector<ContactPoint>& points) {
  const auto find = [&](EntityId id) { return state.find(id); };
  const MovingBody a = standing_body(ids.a, find, rules);
  const MovingBody b = standing_body(ids.b, find, rules);
  for (const Manifold& manifold : touching_manifolds(a, b, rules)) {
    for (const ManifoldPoint& point : std::span(manifold.points).first(manifold.count)) {
      points.push_back({a.id, is_wall(b.id) ? 0 : b.id, a.leg.segment.pose.position + point.point,
                        manifold.normal});
    }
  }
}

std::vector<ContactPoint> contact_points(const State& state, const Story& story,
                                         const Rules& rules) {
  std::vector<ContactPoint> points;
  IdPair last;
  for (const Contact& contact : state.all_contacts()) {
    if (contact.touching && !is_sensed(contact) &&
        std::exchange(last, ids_of(contact)) != ids_of(contact)) {
      append_touching_points(last, state, rules, points);
    }
  }

  for (const Event& event : story.events.items()) {
    const bool meets_wall = event.type == EventType::edge && !rules.walls.empty();
    if (event.type == EventType::begin || meets_wall) {
      points.push_back({event.a, event.b, event.point, event.normal});
    }
  }
  return points;
}

Inspection inspect_step(const Context& context, const State& state) {
  Inspection inspection;
  const auto actions = context.commands->actions_at(state.tick);
  TickInput input{state, actions, *context.rules, context.options.limits};

  // A stepper's first step also allocates its memory, which would swell the times.
  Stepper stepper;
  (void)stepper.step(input);
  input.record = Record::footprints;
  input.stats = &inspection.stats;
  const TickResult result = stepper.step(input);

  inspection.cells = occupied_cells(result.footprints->first_legs.grid().boxes());
  inspection.contacts = contact_points(state, result.story, state.rules(*context.rules));
  return inspection;
}

}  // namespace
}  // namespace foretick::detail

foretick::Inspection foretick::inspect(const World& world) {
  const detail::WorldData& data = detail::WorldAccess::data(world);
  return data.context.arena.compute([&] {
    return data.context.stoppably([&] { return detail::inspect_step(data.context, data.state()); });
  });
}
