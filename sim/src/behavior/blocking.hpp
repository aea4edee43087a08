#pragma once

// Characters walk at the same time, so two that block each other share out the gap between them.
// Both reckon that from how the last tick left them, and so agree, whatever their ids.

#include "state/entity.hpp"
#include "state/rules.hpp"

namespace foretick::detail {

/// Where a character must take another to stand for this tick.
struct Blocker {
  Vec2 shift{};              ///< From where that one is.
  bool is_expected = false;  ///< It is on course to be there, so that to be stopped is to meet it.
};

/// `self` is as the last tick left it, if it was there, and `own` is where it starts this one.
/// Empty if the two are so deep in each other that they pass.
[[nodiscard]] std::optional<Blocker> blocker_of(EntityView self, const Placed& own,
                                                EntityView other, const Rules& rules);

}  // namespace foretick::detail
