#include "peers/box2d_shots.hpp"

#include <map>
#include <span>
#include <stdexcept>

#include "peers/box2d_parts.hpp"

namespace foretick::bench {
namespace {

constexpr int default_substeps = 4;

b2WorldId world_like(const Settings& settings) {
  b2WorldDef world = b2DefaultWorldDef();
  world.gravity = to_box2d(settings.gravity);
  world.restitutionThreshold = 0;
  return b2CreateWorld(&world);
}

void set_mass(b2BodyId body, double mass) {
  b2MassData data = b2Body_GetMassData(body);
  data.rotationalInertia *= narrow(mass) / data.mass;
  data.mass = narrow(mass);
  b2Body_SetMassData(body, data);
}

class LinkedShots final : public Box2dShots {
 public:
  explicit LinkedShots(const Snapshot& scene)
      : world_(world_like(scene.settings)), tick_seconds_(narrow(1.0 / scene.settings.tick_rate)) {
    for (const EntitySpec& entity : scene.entities) {
      add_entity(entity);
    }
    if (scene.settings.bounds) {
      add_walls(world_, *scene.settings.bounds, scene.entities.front());
    }

    b2World_Step(world_, 0, default_substeps);  // So that no shot has to find the first pairs.
    for (const auto& [id, body] : bodies_) {
      b2Body_SetAwake(body, false);
    }
    start_.resize(static_cast<std::size_t>(b2World_Snapshot(world_, nullptr, 0)));
    b2World_Snapshot(world_, start_.data(), static_cast<int>(start_.size()));
  }

  ~LinkedShots() override { b2DestroyWorld(world_); }

  ShotResult play(const SetVelocity& shot, Tick most_ticks) override {
    if (!b2World_Restore(world_, start_.data(), static_cast<int>(start_.size()))) {
      throw std::runtime_error("Box2D refused its own snapshot");
    }
    b2Body_SetLinearVelocity(bodies_.at(shot.id), to_box2d(shot.velocity));

    ShotResult result;
    for (; result.ticks < most_ticks && b2World_GetAwakeBodyCount(world_) > 0; ++result.ticks) {
      b2World_Step(world_, tick_seconds_, default_substeps);
      destroy_what_is_sensed();
    }
    for (const auto& [id, body] : bodies_) {
      std::optional<Vec2>& position = result.positions.emplace_back();
      if (b2Body_IsValid(body)) {
        const auto [x, y] = b2Body_GetPosition(body);
        position = {x, y};
      }
    }
    return result;
  }

 private:
  void add_entity(const EntitySpec& entity) {
    b2BodyDef definition = body_like(entity);
    definition.linearDamping = narrow(entity.linear_damping);
    definition.angularDamping = narrow(entity.angular_damping);
    const b2BodyId body = bodies_[entity.id] = b2CreateBody(world_, &definition);

    b2ShapeDef shape = shape_like(entity);
    shape.isSensor = entity.sensor;
    shape.enableSensorEvents = entity.sensor || entity.on_hit.destroy;
    add_shape(body, shape, entity.shape);
    if (entity.mass && entity.motion == Motion::dynamic) {
      set_mass(body, *entity.mass);
    }
  }

  void destroy_what_is_sensed() const {
    const b2SensorEvents sensed = b2World_GetSensorEvents(world_);
    for (const b2SensorBeginTouchEvent& event :
         std::span(sensed.beginEvents, static_cast<std::size_t>(sensed.beginCount))) {
      if (b2Shape_IsValid(event.visitorShapeId)) {
        b2DestroyBody(b2Shape_GetBody(event.visitorShapeId));
      }
    }
  }

  b2WorldId world_;
  float tick_seconds_;
  std::map<EntityId, b2BodyId> bodies_;
  std::vector<std::uint8_t> start_;
};

}  // namespace

std::unique_ptr<Box2dShots> Box2dShots::make(const World& world) {
  return std::make_unique<LinkedShots>(world.snapshot());
}

}  // namespace foretick::bench
