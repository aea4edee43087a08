#include "dynamics/joints/linkage.hpp"

#include <algorithm>

#include "math/assert.hpp"

namespace foretick::detail::mechanics {
namespace {

/// A rigid row weighs this many times its whole mechanism, and so gives by that share of what the
/// mechanism falls in a substep. That little is enough to share out the load of redundant joints,
/// and to keep that of contradictory ones finite.
constexpr double rigid_weight = 0x1p16;

/// But it weighs no more than this many times its own ends, or rounding would swallow their masses.
constexpr double most_weight = 0x1p36;

constexpr bool is_at_rest(const SolverBody& body) {
  return body.velocity == Vec2{} && body.spin == 0;
}

}  // namespace

void Linkage::load(std::span<const SolverBody> bodies, solver::IndexList members,
                   std::span<const std::uint32_t> ranks, std::span<SolverJoint* const> joints) {
  links.clear();
  couplings.clear();
  rows.clear();
  is_grounded = false;
  for (const std::uint32_t body : members) {
    add_link(bodies[body], body);
  }
  movable_count = static_cast<std::uint32_t>(members.size());
  links.emplace_back();

  const auto link_of = [&](std::uint32_t body) {
    if (is_movable(bodies[body])) {
      return ranks[body];
    }
    if (is_at_rest(bodies[body])) {
      return movable_count;
    }
    add_link(bodies[body], body);
    return static_cast<std::uint32_t>(links.size() - 1);
  };
  for (SolverJoint* joint : joints) {
    const std::uint32_t a = link_of(joint->a);
    const std::uint32_t b = link_of(joint->b);
    add_coupling(*joint, a, b, link_of(joint->carrier));
  }

  measure_rows();
  weigh_rows();
}

void Linkage::add_link(const SolverBody& body, std::uint32_t index) {
  Link& link = links.emplace_back();
  link.body = index;
  link.velocity = triple_of(body.velocity, body.spin);
  if (is_movable(body)) {
    const double mass = 1 / body.inverse_mass;
    link.inverse_mass = {body.inverse_mass, body.inverse_mass, body.inverse_inertia};
    link.mass = {mass, mass, body.inverse_inertia > 0 ? 1 / body.inverse_inertia : infinity};
    link.swung_inertia = link.mass.angular;
  }
}

void Linkage::add_coupling(SolverJoint& joint, std::uint32_t a, std::uint32_t b,
                           std::uint32_t carrier) {
  FORETICK_ASSERT(std::min({a, b, carrier}) < movable_count);
  Coupling& coupling = couplings.emplace_back();
  coupling = {.joint = &joint, .posture = joint.posture, .a = a, .b = b, .carrier = carrier};
  const double inverse_mass = links[a].inverse_mass.x + links[b].inverse_mass.x;
  coupling.mass = 1 / (inverse_mass > 0 ? inverse_mass : links[carrier].inverse_mass.x);
  coupling.arm_a = a < movable_count ? length(joint.posture.arm_a) : 0;
  coupling.arm_b = b < movable_count ? length(joint.posture.arm_b) : 0;
  coupling.size = joint.size + coupling.arm_a + coupling.arm_b;
  is_grounded = is_grounded || a == movable_count || b == movable_count ||
                joint.definition->type == JointType::pulley;
  ++links[a].joint_count;
  ++links[b].joint_count;

  // A body that is pinned to what cannot move turns about the pin.
  if (joint.definition->type == JointType::revolute && std::max(a, b) >= movable_count) {
    const double arm = coupling.arm_a + coupling.arm_b;
    links[std::min(a, b)].swung_inertia += coupling.mass * arm * arm;
  }

  coupling.first_row = static_cast<std::uint32_t>(rows.size());
  for_each_demand(*joint.definition, [&](const Demand& demand) {
    rows.push_back({.demand = demand, .a = a, .b = b, .carrier = carrier});
  });
  coupling.end_row = static_cast<std::uint32_t>(rows.size());
}

void Linkage::advance() {
  for (Coupling& coupling : couplings) {
    coupling.posture = posture_after_strides(coupling);
  }
  measure_rows();
}

void Linkage::measure_rows() {
  for (const Coupling& coupling : couplings) {
    for (Row& row : rows_of(coupling)) {
      row.value = value_of(row.demand.measure, coupling.posture, coupling.definition());
      row.gradient = gradient_of(row.demand.measure, coupling.posture, coupling.definition());
    }
  }
}

void Linkage::weigh_rows() {
  double mass = 0;
  for (const Link& link : movable()) {
    mass += link.mass.x;
  }
  double extent = 0;
  for (const Coupling& coupling : couplings) {
    extent += coupling.size;
  }

  for (Row& row : rows) {
    const double response = response_of(row);
    const double whole = is_angular(row.demand.measure) ? mass * extent * extent : mass;
    row.mass = response > 0 ? 1 / response : 0;
    row.rigidity = std::min(rigid_weight * std::max(whole, row.mass), most_weight * row.mass);
  }
}

double Linkage::response_of(const Row& row) const {
  const auto& [a, b, carrier] = row.gradient;
  return dot(a * a, links[row.a].inverse_mass) + dot(b * b, links[row.b].inverse_mass) +
         carrier * carrier * links[row.carrier].inverse_mass.angular;
}

Burden Linkage::burden_of(const Coupling& coupling) const {
  Vec2 linear{};
  double angular = 0;
  for (const Row& row : rows_of(coupling)) {
    if (row.demand.measure == Measure::rope) {
      linear.x += row.impulse;
    } else if (is_angular(row.demand.measure)) {
      angular += row.impulse;
    } else {
      linear += row.impulse * row.gradient.b.linear();
    }
  }
  return {length(linear), std::abs(angular)};
}

}  // namespace foretick::detail::mechanics
