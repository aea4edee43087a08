#include "state/breakage.hpp"

#include "math/assert.hpp"
#include "state/joint_geometry.hpp"

namespace foretick::detail {

void break_joints(std::span<const BrokenJoint> broken, const State& opening, Draft& next,
                  std::vector<Event>& events) {
  for (const auto [id, fraction] : broken) {
    const JointView view = next.find_joint(id);
    FORETICK_ASSERT(static_cast<bool>(view));
    const Kinetics& held = *opening.find(view->b).kinetics;
    const Pose pose = Stance{held.position, held.angle}.pose();
    events.push_back({.type = EventType::broken,
                      .a = view->a,
                      .b = view->b,
                      .fraction = fraction,
                      .point = to_world(pose, view.definition().anchor_b),
                      .value = view.stress->force,
                      .joint = id});
    next.remove_joint(id);
  }
}

}  // namespace foretick::detail
