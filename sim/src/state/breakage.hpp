#pragma once

#include <span>
#include <vector>

#include "state/draft.hpp"

namespace foretick::detail {

struct BrokenJoint {
  JointId id = 0;
  double fraction = 0;  ///< Of the tick, from 0 to 1.
};

/// Removes joints from the next state, which wakes their ends, and appends an event for each.
/// `opening` is the state that the tick moved from. `next` must still hold each joint, with the
/// stress that broke it, so this comes before the dead are removed.
void break_joints(std::span<const BrokenJoint> broken, const State& opening, Draft& next,
                  std::vector<Event>& events);

}  // namespace foretick::detail
