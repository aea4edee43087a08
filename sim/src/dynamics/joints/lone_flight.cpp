#include "dynamics/joints/lone_flight.hpp"

#include <algorithm>

#include "dynamics/joints/tautness.hpp"

namespace foretick::detail::mechanics {
namespace {

constexpr double most_lone_substeps = 64;

Triple acceleration_of(const SolverBody& body) {
  return triple_of(body.acceleration, body.inverse_inertia > 0 ? body.spin_acceleration : 0);
}

/// With no inertia for a body that cannot turn, so that its energy is finite.
Triple finite_mass(const Link& link) {
  return {link.mass.x, link.mass.y, link.inverse_mass.angular > 0 ? link.mass.angular : 0};
}

bool is_anchored(const Linkage& linkage) {
  return std::ranges::any_of(linkage.couplings, [&](const Coupling& coupling) {
    return std::max(coupling.a, coupling.b) >= linkage.movable_count ||
           coupling.definition().type == JointType::pulley;
  });
}

/// Whether its joints can only take energy away.
bool is_passive(const Linkage& linkage) {
  const auto is_moving = [](const Link& link) { return link.velocity != Triple{}; };
  const auto is_turned = [](const Link& link) {
    return link.inverse_mass.angular == 0 && link.velocity.angular != 0;
  };
  const auto can_give = [](const Coupling& coupling) {
    return coupling.definition().has_spring || is_driven(coupling.definition()) ||
           coupling.is_broken();
  };
  return std::ranges::none_of(std::span(linkage.links).subspan(linkage.movable_count), is_moving) &&
         std::ranges::none_of(linkage.movable(), is_turned) &&
         std::ranges::none_of(linkage.couplings, can_give);
}

Triple mean_velocity(const Linkage& linkage) {
  double mass = 0;
  Vec2 momentum{};
  for (const Link& link : linkage.movable()) {
    mass += link.mass.x;
    momentum += link.mass.x * link.velocity.linear();
  }
  return triple_of(momentum / mass, 0);
}

int lone_substeps(Linkage& linkage, double dt) {
  const double least = is_anchored(linkage) ? 2 : 1;
  const double wanted = std::ceil(substeps_to_follow(linkage, dt, 0));
  return static_cast<int>(std::max(least, std::min(most_lone_substeps, wanted)));
}

}  // namespace

void LoneFlight::fly(Mechanism& mechanism, const solver::Problem& problem) {
  Linkage& linkage = mechanism.linkage();
  const std::span<Link> links = linkage.movable();
  const int substeps = lone_substeps(linkage, problem.dt);
  const double substep = problem.dt / substeps;
  const auto add_half_of_forces = [&] {
    for (Link& link : links) {
      link.velocity += (substep / 2) * acceleration_of(problem.bodies[link.body]);
    }
  };

  mechanism.begin(problem.dt, substeps, true);
  if (mechanism.can_break()) {
    mechanism.settle();
  }
  travels_.assign(links.size(), {});
  for (int step = 0; step < substeps; ++step) {
    mechanism.look_ahead();
    add_half_of_forces();
    mechanism.push();
    mechanism.move();
    for (std::size_t i = 0; i < links.size(); ++i) {
      travels_[i] += substep * links[i].velocity;
    }
    add_half_of_forces();
    mechanism.relax();
  }
  mechanism.finish();

  if (is_passive(linkage)) {
    shed_gain(linkage, problem);
  }
  for (std::size_t i = 0; i < links.size(); ++i) {
    problem.motions[links[i].body] = {true, travels_[i].linear(), travels_[i].angular,
                                      links[i].velocity.linear(), links[i].velocity.angular};
  }
}

// The substeps keep energy only on the whole, and not through a whip's crack. What they gained is
// taken from all motion alike, except that a free mechanism keeps its momentum.
void LoneFlight::shed_gain(Linkage& linkage, const solver::Problem& problem) const {
  const Triple common = is_anchored(linkage) ? Triple{} : mean_velocity(linkage);
  double gain = 0;
  double spare = 0;
  for (std::size_t i = 0; i < travels_.size(); ++i) {
    const Link& link = linkage.links[i];
    const SolverBody& body = problem.bodies[link.body];
    const Triple mass = finite_mass(link);
    const Triple before = triple_of(body.velocity, body.spin);
    const Triple own = link.velocity - common;

    gain += dot(mass * (link.velocity - before), link.velocity + before) / 2 -
            dot(mass * acceleration_of(body), travels_[i]);
    spare += dot(mass * own, own) / 2;
  }

  if (gain > 0 && spare > 0) {
    const double kept = std::sqrt(std::max(0.0, 1 - gain / spare));
    for (Link& link : linkage.movable()) {
      link.velocity = common + kept * (link.velocity - common);
    }
  }
}

}  // namespace foretick::detail::mechanics
