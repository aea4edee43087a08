#pragma once

#include <vector>

#include "dynamics/joints/solver_joint.hpp"
#include "dynamics/solver/constraint.hpp"
#include "math/assert.hpp"
#include "math/buffer.hpp"
#include "math/disjoint_sets.hpp"
#include "math/index_map.hpp"

namespace foretick::detail::mechanics {

/// Calls `unite(first, second)` so as to connect a joint's movable ends, and returns one of those.
template <class Unite>
std::uint32_t for_each_bond(std::span<const SolverBody> bodies, const SolverJoint& joint,
                            const Unite& unite) {
  std::uint32_t last = no_index;
  for (const std::uint32_t end : {joint.a, joint.b, joint.carrier}) {
    if (is_movable(bodies[end])) {
      if (last != no_index) {
        unite(last, end);
      }
      last = end;
    }
  }
  FORETICK_ASSERT(last != no_index);
  return last;
}

/// Where one mechanism's bodies and joints are listed, and what is known of it at a glance.
struct Assembly {
  std::uint32_t first_body = 0;
  std::uint32_t bodies = 0;
  std::uint32_t first_joint = 0;
  std::uint32_t joints = 0;

  bool is_anchored = false;   ///< To something immovable.
  bool is_driven = false;     ///< By a motor.
  bool is_all_hinges = true;  ///< So that `Hinges` can solve it.
  double least_inverse_mass = infinity;
  double most_inverse_mass = 0;
};

/// Finds a problem's *mechanisms*: the sets of movable bodies that joints connect. Each keeps the
/// order of its bodies and joints.
class Assemblies {
 public:
  void rebuild(const solver::Problem& problem);

  [[nodiscard]] std::span<const Assembly> all() const { return assemblies_; }

  [[nodiscard]] solver::IndexList bodies_of(const Assembly& assembly) const {
    return std::span(bodies_).subspan(assembly.first_body, assembly.bodies);
  }

  [[nodiscard]] std::span<SolverJoint* const> joints_of(const Assembly& assembly) const {
    return std::span(joints_).subspan(assembly.first_joint, assembly.joints);
  }

  /// By body: its place among those of its mechanism.
  [[nodiscard]] std::span<const std::uint32_t> ranks() const { return ranks_; }

 private:
  void connect(const solver::Problem& problem);
  void count_bodies(const solver::Problem& problem);
  void count_joints(const solver::Problem& problem);
  void fill_lists(const solver::Problem& problem);

  DisjointSets sets_;
  std::vector<Assembly> assemblies_;
  Buffer<std::uint32_t> bodies_;
  Buffer<SolverJoint*> joints_;
  Buffer<std::uint32_t> owners_;  // By joint: one of its movable ends.

  // By body.
  std::vector<std::uint32_t> joint_counts_;
  std::vector<std::uint32_t> numbers_;  // Of its assembly.
  Buffer<std::uint32_t> ranks_;
};

}  // namespace foretick::detail::mechanics
