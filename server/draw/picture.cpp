#include "draw/picture.hpp"

#include <algorithm>
#include <unordered_map>

namespace foretick::server {
namespace {

using Figures = std::unordered_map<EntityId, Figure>;

Figure figure_of(const World& world, EntityId id) {
  EntitySpec spec = world.spec(id);
  return {std::move(spec.shape),        spec.position, spec.angle, std::move(spec.layer),
          spec.motion == Motion::fixed, spec.sensor};
}

/// How each entity looks at the end of the tick that `ahead` falls in or, if it is gone by then,
/// when it was first seen. One that lives for less than a tick is missing.
Figures later_figures(World world, Duration ahead) {
  Figures figures;
  const auto note_all = [&] {
    for (const EntityState& state : world.states()) {
      figures.insert_or_assign(state.id, figure_of(world, state.id));
    }
  };

  note_all();
  const Ticks span = ahead.in_ticks(world.settings().tick_rate);
  for (Tick done = 0; Ticks{done} < span; ++done) {
    for (const Event& event : world.step()) {
      if (event.type == EventType::spawn && world.contains(event.a)) {
        figures.insert_or_assign(event.a, figure_of(world, event.a));
      }
    }
  }
  note_all();
  return figures;
}

bool travels(const std::vector<PathPoint>& path) {
  return std::ranges::adjacent_find(path, std::not_equal_to(), &PathPoint::position) != path.end();
}

bool stays_put(const World& world, const EntityState& later) {
  return world.contains(later.id) && world.state(later.id).position == later.position &&
         world.state(later.id).angle == later.angle;
}

bool is_hit(const Event& event, const Settings& settings) {
  return event.type == EventType::begin ||
         (event.type == EventType::edge && settings.bounds->edge == Edge::bounce);
}

}  // namespace

Picture compose_picture(const World& world, Duration ahead, std::span<const EntityId> ids) {
  const Include include{.events = true, .path = true};
  Forecast forecast =
      ids.empty() ? world.predict_all(ahead, include) : world.predict(ids, ahead, include);

  Picture picture{.settings = world.settings()};
  for (const EntityState& state : world.states()) {
    picture.figures.push_back(figure_of(world, state.id));
  }

  const Figures later = later_figures(world, ahead);
  for (Prediction& prediction : forecast.entities) {
    const auto known = later.find(prediction.id);
    if (travels(prediction.path)) {
      picture.trails.push_back(
          {known != later.end() ? known->second.layer : "default", std::move(prediction.path)});
    }
    if (known != later.end() && prediction.state && !stays_put(world, *prediction.state)) {
      Figure& ghost = picture.ghosts.emplace_back(known->second);
      ghost.position = prediction.state->position;
      ghost.angle = prediction.state->angle;
    }
  }

  for (const Event& event : forecast.events) {
    if (is_hit(event, picture.settings)) {
      picture.hits.push_back(event.point);
    }
  }
  return picture;
}

}  // namespace foretick::server
