#include "dynamics/joints/assemblies.hpp"

#include "dynamics/joints/hinges.hpp"

namespace foretick::detail::mechanics {

void Assemblies::rebuild(const solver::Problem& problem) {
  assemblies_.clear();
  if (!problem.joints.empty()) {
    connect(problem);
    count_bodies(problem);
    count_joints(problem);
    fill_lists(problem);
  }
}

void Assemblies::connect(const solver::Problem& problem) {
  sets_.reset(problem.bodies.size());
  joint_counts_.assign(problem.bodies.size(), 0);
  owners_.resize(problem.joints.size());

  for (std::size_t index = 0; index < problem.joints.size(); ++index) {
    const SolverJoint& joint = problem.joints[index];
    owners_[index] =
        for_each_bond(problem.bodies, joint, [&](auto a, auto b) { sets_.unite(a, b); });
    for (const std::uint32_t end : {joint.a, joint.b, joint.carrier}) {
      joint_counts_[end] += is_movable(problem.bodies[end]) ? 1U : 0U;
    }
  }
}

void Assemblies::count_bodies(const solver::Problem& problem) {
  numbers_.assign(problem.bodies.size(), no_index);
  ranks_.resize(problem.bodies.size());

  for (std::uint32_t body = 0; body < problem.bodies.size(); ++body) {
    if (joint_counts_[body] == 0) {
      continue;
    }
    std::uint32_t& number = numbers_[sets_.root(body)];
    if (number == no_index) {
      number = static_cast<std::uint32_t>(assemblies_.size());
      assemblies_.emplace_back();
    }
    numbers_[body] = number;

    Assembly& assembly = assemblies_[number];
    const double inverse_mass = problem.bodies[body].inverse_mass;
    ranks_[body] = assembly.bodies++;
    assembly.is_all_hinges &= joint_counts_[body] <= most_hinges_on_a_body;
    assembly.least_inverse_mass = std::min(assembly.least_inverse_mass, inverse_mass);
    assembly.most_inverse_mass = std::max(assembly.most_inverse_mass, inverse_mass);
  }
}

void Assemblies::count_joints(const solver::Problem& problem) {
  for (std::size_t index = 0; index < problem.joints.size(); ++index) {
    const SolverJoint& joint = problem.joints[index];
    Assembly& assembly = assemblies_[numbers_[owners_[index]]];
    ++assembly.joints;
    assembly.is_anchored |= joint_counts_[joint.a] == 0 || joint_counts_[joint.b] == 0;
    assembly.is_driven |= joint.traits.is_driven;
    assembly.is_all_hinges &= joint.traits.is_plain_hinge;
  }
}

void Assemblies::fill_lists(const solver::Problem& problem) {
  std::uint32_t bodies = 0;
  std::uint32_t joints = 0;
  for (Assembly& assembly : assemblies_) {
    assembly.first_body = std::exchange(bodies, bodies + assembly.bodies);
    assembly.first_joint = std::exchange(joints, joints + std::exchange(assembly.joints, 0));
  }

  bodies_.resize(bodies);
  for (std::uint32_t body = 0; body < problem.bodies.size(); ++body) {
    if (joint_counts_[body] != 0) {
      bodies_[assemblies_[numbers_[body]].first_body + ranks_[body]] = body;
    }
  }
  joints_.resize(joints);
  for (std::size_t index = 0; index < problem.joints.size(); ++index) {
    Assembly& assembly = assemblies_[numbers_[owners_[index]]];
    joints_[assembly.first_joint + assembly.joints++] = &problem.joints[index];
  }
}

}  // namespace foretick::detail::mechanics
