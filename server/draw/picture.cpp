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

/// Steps to the end of the tick that `ahead` falls in. Gives how each entity looks then or, if it
/// is gone, when it was first seen. One that lives for less than a tick is missing.
Figures figures_on_the_way(World& world, Duration ahead) {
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

bool stays_put(const World& world, const JointState& later) {
  return world.contains_joint(later.id) && world.joint_state(later.id).anchor_a == later.anchor_a &&
         world.joint_state(later.id).anchor_b == later.anchor_b;
}

void add_joints(const World& world, const World& later, const Forecast& forecast,
                Picture& picture) {
  for (const JointState& state : world.joint_states()) {
    picture.joints.push_back(joint_figure_of(world, state));
  }
  for (const JointPrediction& joint : forecast.joints) {
    if (joint.state && later.contains_joint(joint.id) && !stays_put(world, *joint.state)) {
      picture.ghost_joints.push_back(joint_figure_of(later, *joint.state));
    }
  }
}

bool is_hit(const Event& event, const Settings& settings) {
  return (event.type == EventType::begin && !event.sensed) ||
         (event.type == EventType::edge && settings.bounds->edge == Edge::bounce);
}

}  // namespace

Picture compose_picture(const World& world, Duration ahead, std::span<const EntityId> ids) {
  const Include include{.events = true, .path = true, .joints = true};
  Forecast forecast =
      ids.empty() ? world.predict_all(ahead, include) : world.predict(ids, ahead, include);

  Picture picture{.settings = world.settings()};
  for (const EntityState& state : world.states()) {
    picture.figures.push_back(figure_of(world, state.id));
  }

  World later_world = world;
  const Figures later = figures_on_the_way(later_world, ahead);
  add_joints(world, later_world, forecast, picture);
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
    } else if (event.type == EventType::broken) {
      picture.breaks.push_back(event.point);
    }
  }
  return picture;
}

}  // namespace foretick::server
