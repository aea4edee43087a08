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

bool is_met(const SolverJoint* hinge) {
  constexpr double tolerance = 0x1p-24;
  const JointDefinition& joint = *hinge->definition;
  const Posture& posture = hinge->posture;
  const double nearest =
      joint.type == JointType::weld ? 0 : std::clamp(posture.angle, joint.min, joint.max);
  return std::abs(posture.angle - nearest) <= tolerance &&
         length(posture.gap) <= tolerance * hinge->size;
}

}  // namespace

bool fall_as_one(const solver::Problem& problem, solver::IndexList bodies,
                 std::span<SolverJoint* const> hinges) {
  const SolverBody& first = problem.bodies[bodies.front()];
  const auto keeps_pace = [&](std::uint32_t index) {
    const SolverBody& body = problem.bodies[index];
    return body.spin == 0 && body.spin_acceleration == 0 && body.velocity == first.velocity &&
           body.acceleration == first.acceleration;
  };
  if (!std::ranges::all_of(bodies, keeps_pace) || !std::ranges::all_of(hinges, is_met)) {
    return false;
  }

  const Vec2 gain = problem.dt * first.acceleration;
  for (const std::uint32_t body : bodies) {
    problem.motions[body] = {.pushed = true,
                             .displacement = problem.dt * (first.velocity + 0.5 * gain),
                             .velocity = first.velocity + gain};
  }
  for (const SolverJoint* hinge : hinges) {
    *hinge->stress = {};
  }
  return true;
}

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
