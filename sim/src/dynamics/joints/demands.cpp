#include "dynamics/joints/demands.hpp"

namespace foretick::detail::mechanics {
namespace {

using Visit = FunctionRef<void(const Demand&)>;

void demand_pin(Role role, Visit visit) {
  visit({Measure::gap_x, role, warm_first});
  visit({Measure::gap_y, role, warm_second});
}

void demand_limits(const JointDefinition& joint, Measure measure, Visit visit) {
  if (!joint.has_limits) {
    return;
  }
  if (joint.min == joint.max) {
    visit({measure, Role::lock, warm_limit, joint.min});
    return;
  }

  if (joint.min > (measure == Measure::distance ? 0 : -infinity)) {
    visit({measure, Role::lower, warm_limit, joint.min});
  }
  if (joint.max < infinity) {
    visit({measure, Role::upper, warm_limit, joint.max});
  }
}

void demand_options(const JointDefinition& joint, Measure coordinate, Measure driven, Visit visit) {
  if (joint.has_spring) {
    visit({coordinate, Role::spring, warm_none, joint.target});
  }
  if (joint.has_motor && joint.max_force > 0) {
    visit({driven, Role::motor, warm_motor, joint.speed, joint.max_force});
  }
  demand_limits(joint, coordinate, visit);
}

void demand_distance(const JointDefinition& joint, Visit visit) {
  const bool is_rod = !joint.has_limits && !joint.has_motor && !joint.has_spring;
  if (is_rod ? joint.length == 0 : joint.has_limits && joint.max == 0) {
    demand_pin(Role::lock, visit);  // A distance has no gradient at 0.
    return;
  }

  if (is_rod) {
    visit({Measure::distance, Role::lock, warm_first, joint.length});
  }
  demand_options(joint, Measure::distance, Measure::distance, visit);
  visit({Measure::sideways, Role::steady});
}

void demand_weld(const JointDefinition& joint, Visit visit) {
  const Role role = joint.has_spring ? Role::spring : Role::lock;
  demand_pin(role, visit);
  visit({Measure::angle, role, warm_limit, joint.target});
}

/// See `drives.hpp` for the first two.
void demand_drive(const JointDefinition& joint, Visit visit) {
  if (joint.max_force > 0) {
    const Role role = joint.has_spring ? Role::spring : Role::motor;
    visit({Measure::along, role, warm_first, joint.velocity.x, joint.max_force});
    visit({Measure::across, role, warm_second, joint.velocity.y, joint.max_force});
  }
  if (joint.max_torque > 0) {
    visit({Measure::angle, Role::motor, warm_motor, joint.angular_velocity, joint.max_torque});
  }
}

}  // namespace

void for_each_demand(const JointDefinition& joint, Visit visit) {
  switch (joint.type) {
    case JointType::revolute:
      demand_pin(Role::lock, visit);
      return demand_options(joint, Measure::angle, Measure::angle, visit);
    case JointType::prismatic:
      visit({Measure::across, Role::lock, warm_second});
      visit({Measure::angle, Role::lock, warm_angle});
      return demand_options(joint, Measure::along, Measure::along, visit);
    case JointType::wheel:
      visit({Measure::across, Role::lock, warm_second});
      return demand_options(joint, Measure::along, Measure::angle, visit);
    case JointType::distance:
      return demand_distance(joint, visit);
    case JointType::weld:
      return demand_weld(joint, visit);
    case JointType::drive:
      return demand_drive(joint, visit);
    case JointType::pulley:
      return visit({Measure::rope, Role::upper, warm_limit, joint.length});
    case JointType::gear:
      return visit({Measure::slip, Role::lock, warm_angle});
  }
}

}  // namespace foretick::detail::mechanics
