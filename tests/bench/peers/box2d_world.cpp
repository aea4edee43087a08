#include "peers/box2d_world.hpp"

#include <box2d/box2d.h>

#include <cmath>
#include <span>
#include <stdexcept>
#include <variant>

#include "peers/box2d_parts.hpp"
#include "peers/seekers.hpp"
#include "workloads/crowds.hpp"

namespace foretick::bench {
namespace {

b2WorldId new_world(const workloads::Workload& workload, Features features) {
  b2WorldDef world = b2DefaultWorldDef();
  world.gravity = to_box2d(workload.settings.gravity);
  world.enableSleep = features == Features::defaults && workload.settings.sleep;
  if (features == Features::bare) {
    world.restitutionThreshold = 0;  // Or slow discs would stick, and the gas would freeze.
    world.enableContinuous = false;
  }
  return b2CreateWorld(&world);
}

class LinkedWorld final : public Box2dWorld {
 public:
  LinkedWorld(const workloads::Workload& workload, int substeps, Features features)
      : world_(new_world(workload, features)),
        side_(workload.settings.bounds ? narrow(workload.side()) : 0),
        tick_seconds_(narrow(1.0 / workload.settings.tick_rate)),
        substeps_(substeps),
        wraps_(has_edge(workload, Edge::wrap)),
        counts_contacts_(features == Features::bare),
        seekers_(seekers_of(workload)) {
    for (const EntitySpec& entity : workload.entities) {
      add_entity(entity);
    }
    for (const JointSpec& joint : workload.joints) {
      add_hinge(joint);
    }
    if (has_edge(workload, Edge::bounce)) {
      add_walls(world_, *workload.settings.bounds, workload.entities.front());
    }
  }

  ~LinkedWorld() override { b2DestroyWorld(world_); }

  void step() override {
    seek();
    b2World_Step(world_, tick_seconds_, substeps_);
    contacts_begun_ += static_cast<std::size_t>(b2World_GetContactEvents(world_).beginCount +
                                                b2World_GetSensorEvents(world_).beginCount);
    if (wraps_) {
      wrap();
    }
  }

  [[nodiscard]] std::string name() const override {
    return "Box2D, " + std::to_string(substeps_) + (substeps_ == 1 ? " substep" : " substeps");
  }

  [[nodiscard]] std::vector<EntityState> states() const override {
    std::vector<EntityState> states;
    for (const b2BodyId body : bodies_) {
      const auto [x, y] = b2Body_GetPosition(body);
      // Box2D's own arc tangent is only approximate.
      const b2Rot turn = b2Body_GetRotation(body);
      states.push_back({.id = states.size() + 1,
                        .position = {x, y},
                        .angle = std::atan2(double{turn.s}, double{turn.c})});
    }
    return states;
  }

  [[nodiscard]] std::size_t contacts_begun() const override { return contacts_begun_; }

  void set_velocity(EntityId id, Vec2 velocity) override {
    b2Body_SetLinearVelocity(bodies_.at(id - 1), to_box2d(velocity));
  }

  void forecast(int ticks) override {
    int size = b2World_Snapshot(world_, image_.data(), static_cast<int>(image_.size()));
    if (static_cast<std::size_t>(size) > image_.size()) {
      image_.resize(2 * static_cast<std::size_t>(size));
      size = b2World_Snapshot(world_, image_.data(), static_cast<int>(image_.size()));
    }

    for (int tick = 0; tick < ticks; ++tick) {
      b2World_Step(world_, tick_seconds_, substeps_);
    }
    if (!b2World_Restore(world_, image_.data(), size)) {
      throw std::runtime_error("Box2D refused its own snapshot");
    }
  }

 private:
  void add_entity(const EntitySpec& entity) {
    b2BodyDef body = body_like(entity);
    body.isBullet = entity.name == workloads::bullet_name;
    bodies_.push_back(b2CreateBody(world_, &body));

    // Kinematic bodies meet only through sensors. The few ships make cheaper ones than the shots.
    b2ShapeDef shape = shape_like(entity);
    shape.filter = {layers_.own(entity), layers_.accepted(entity), -entity.group};
    shape.isSensor = entity.layer == "ships";
    shape.enableSensorEvents = counts_contacts_ && entity.motion == Motion::kinematic;
    shape.enableContactEvents = counts_contacts_ && entity.motion == Motion::dynamic;
    add_shape(bodies_.back(), shape, entity.shape);
  }

  /// Takes only a hinge between two entities, with an anchor in each, and with no spring.
  void add_hinge(const JointSpec& joint) const {
    const auto& kind = std::get<Revolute>(joint.kind);
    b2RevoluteJointDef hinge = b2DefaultRevoluteJointDef();
    hinge.base.bodyIdA = bodies_.at(joint.a - 1);
    hinge.base.bodyIdB = bodies_.at(joint.b - 1);
    hinge.base.localFrameA.p = to_box2d(joint.anchor_a.value());
    hinge.base.localFrameB.p = to_box2d(joint.anchor_b.value());
    if (kind.limits) {
      hinge.enableLimit = true;
      hinge.lowerAngle = narrow(kind.limits->min.value());
      hinge.upperAngle = narrow(kind.limits->max.value());
    }
    if (kind.motor) {
      hinge.enableMotor = true;
      hinge.motorSpeed = narrow(kind.motor->speed.value());
      hinge.maxMotorTorque = narrow(kind.motor->max_force.value());
    }
    b2CreateRevoluteJoint(world_, &hinge);
  }

  void seek() const {
    for (const Seeker& seeker : seekers_) {
      const b2BodyId body = bodies_[seeker.index];
      const auto [x, y] = b2Body_GetPosition(body);
      b2Body_SetLinearVelocity(body, to_box2d(seeker.velocity_at({x, y}, tick_seconds_)));
    }
  }

  void wrap() const {
    const b2BodyEvents events = b2World_GetBodyEvents(world_);
    for (const b2BodyMoveEvent& move :
         std::span(events.moveEvents, static_cast<std::size_t>(events.moveCount))) {
      const auto [x, y] = move.transform.p;
      if (x < 0 || x > side_ || y < 0 || y > side_) {
        const b2Vec2 inside{x - side_ * std::floor(x / side_), y - side_ * std::floor(y / side_)};
        b2Body_SetTransform(move.bodyId, inside, move.transform.q);
      }
    }
  }

  b2WorldId world_;
  float side_;
  float tick_seconds_;
  int substeps_;
  bool wraps_;
  bool counts_contacts_;
  std::vector<Seeker> seekers_;
  LayerBits layers_;
  std::vector<b2BodyId> bodies_;
  std::vector<std::uint8_t> image_;
  std::size_t contacts_begun_ = 0;
};

}  // namespace

std::unique_ptr<Box2dWorld> Box2dWorld::make(const workloads::Workload& workload, int substeps,
                                             Features features) {
  return std::make_unique<LinkedWorld>(workload, substeps, features);
}

}  // namespace foretick::bench
