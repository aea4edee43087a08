#pragma once

// What each kind of joint asks for. Nothing else in the scalar solver tells the kinds' parts apart.

#include "dynamics/joints/measure.hpp"
#include "math/function_ref.hpp"

namespace foretick::detail::mechanics {

enum class Role : std::uint8_t {
  lock,    ///< Keeps its measure at the goal.
  lower,   ///< Keeps it above the goal.
  upper,   ///< Keeps it below.
  motor,   ///< Changes it at the goal's rate.
  spring,  ///< Pulls it toward the goal.
  steady,  ///< Damps a taut line that would quiver too fast for the substeps.
};

constexpr bool is_rigid(Role role) { return role <= Role::upper; }

struct Demand {
  Measure measure = Measure::gap_x;
  Role role = Role::lock;
  WarmSlot warm = warm_none;
  double goal = 0;
  double strength = infinity;
};

void for_each_demand(const JointDefinition& joint, FunctionRef<void(const Demand&)> visit);

}  // namespace foretick::detail::mechanics
