#include "dynamics/joints/lone_flight.hpp"

#include <algorithm>

#include "dynamics/joints/tautness.hpp"
#include "math/stop.hpp"

namespace foretick::detail::mechanics {
namespace {

constexpr double most_lone_substeps = 64;

Triple acceleration_of(const SolverBody& body) {
  return triple_of(body.acceleration, body.inverse_inertia > 0 ? body.spin_acceleration : 0);
}

int lone_substeps(Linkage& linkage, double dt) {
  const double least = linkage.is_grounded ? 2 : 1;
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
  mechanism.start_moving();
  travels_.assign(links.size(), {});
  for (int step = 0; step < substeps; ++step) {
    poll_stop();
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
  mechanism.stop_moving();
  mechanism.finish();

  for (std::size_t i = 0; i < links.size(); ++i) {
    problem.motions[links[i].body] = {true, travels_[i].linear(), travels_[i].angular,
                                      links[i].velocity.linear(), links[i].velocity.angular};
  }
}

}  // namespace foretick::detail::mechanics
