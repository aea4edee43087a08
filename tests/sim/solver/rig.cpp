#include "solver/rig.hpp"

#include <algorithm>

#include "dynamics/contacts/inheritance.hpp"

namespace foretick::detail {
namespace {

Placed placed(const Rig::Body& body) {
  return {&body.geometry, {body.position, rotation_of(body.angle)}};
}

void move(Rig::Body& body, const SolverMotion& motion) {
  if (motion.pushed) {
    body.position += motion.displacement;
    body.angle += motion.turn;
    body.velocity = motion.velocity;
    body.spin = motion.spin;
  } else {
    body.position += Rig::dt * (body.velocity + 0.5 * Rig::dt * body.acceleration);
    body.angle += Rig::dt * body.spin;
    body.velocity += Rig::dt * body.acceleration;
  }
}

}  // namespace

Rig::Body& Rig::add(const Shape& shape, Vec2 position, double mass) {
  Body body{{}, Geometry(shape), position};
  if (mass > 0) {
    body.acceleration = gravity;
    body.inverse_mass = 1 / mass;
    body.inverse_inertia = 1 / (mass * body.geometry.measures().gyration_squared);
  }
  return bodies.emplace_back(body);
}

Rig::Body& Rig::add_floor() { return add(Box{200, 2}, {0, -1}, 0); }

void Rig::run(int ticks) {
  for (int tick = 0; tick < ticks; ++tick) {
    step();
  }
}

double Rig::top_speed() const {
  double top = 0;
  for (const Body& body : bodies) {
    top =
        std::max(top, length(body.velocity) + std::abs(body.spin) * body.geometry.measures().reach);
  }
  return top;
}

void Rig::step() {
  std::vector<Manifold> manifolds;
  contacts.clear();
  for (const Pair& pair : near_pairs()) {
    collide(placed(bodies[pair.first]), placed(bodies[pair.second]), margin, manifolds);
    if (manifolds.size() > contacts.size()) {
      contacts.push_back(contact_for(pair, manifolds.back()));
    }
  }

  const std::vector<SolverBody> states(bodies.begin(), bodies.end());
  const std::vector<SolverMotion> motions = solve(solver_, states, contacts, dt);

  for (std::size_t index = 0; index < bodies.size(); ++index) {
    move(bodies[index], motions[index]);
  }

  last_.clear();
  for (std::size_t index = 0; index < contacts.size(); ++index) {
    last_[{contacts[index].a, contacts[index].b}] = {manifolds[index], contacts[index]};
  }
}

std::vector<Rig::Pair> Rig::near_pairs() const {
  std::vector<Aabb> boxes;
  boxes.reserve(bodies.size());
  for (const Body& body : bodies) {
    boxes.push_back(bounds_of(placed(body)));
  }

  std::vector<Pair> pairs;
  const std::size_t count = boxes.size();
  for (std::uint32_t a = 0; a < count; ++a) {
    const Aabb first = boxes[a];
    for (std::uint32_t b = a + 1; b < count; ++b) {
      const Aabb& second = boxes[b];
      const bool near =
          first.min.x - second.max.x <= margin && second.min.x - first.max.x <= margin &&
          first.min.y - second.max.y <= margin && second.min.y - first.max.y <= margin;
      if (near && (is_movable(bodies[a]) || is_movable(bodies[b]))) {
        pairs.emplace_back(a, b);
      }
    }
  }
  return pairs;
}

PlainManifold Rig::contact_for(Pair pair, const Manifold& manifold) const {
  PlainManifold contact{.a = pair.first,
                        .b = pair.second,
                        .normal = manifold.normal,
                        .friction = friction,
                        .parting_speed = parting_speed,
                        .count = manifold.count};

  const Vec2 offset = bodies[pair.second].position - bodies[pair.first].position;
  double depth = 0;
  for (std::uint32_t index = 0; index < manifold.count; ++index) {
    const ManifoldPoint& point = manifold.points[index];
    contact.points[index] = {point.point, point.point - offset, point.separation};
    depth = std::max(depth, -point.separation);
  }

  const auto found = last_.find(pair);
  if (found == last_.end()) {
    contact.overlap = depth;
    return contact;
  }

  const auto& [last_manifold, last_contact] = found->second;
  const Constraint& solved = last_contact.solved;
  const Contact stored{
      .overlap = solved.overlap, .spring_depth = solved.spring_depth, .parted = solved.parted};
  contact.overlap = std::max(0.0, unloaded_overlap(stored, depth));
  for (std::uint32_t index = 0; index < manifold.count; ++index) {
    for (std::uint32_t last = 0; last < last_manifold.count; ++last) {
      if (last_manifold.points[last].feature == manifold.points[index].feature) {
        contact.points[index].impulse = solved.points[last].impulse;
        contact.friction_impulse = solved.tangent.impulse;
      }
    }
  }
  return contact;
}

}  // namespace foretick::detail
