#pragma once

// The part of `perform` and `perform_or_skip` for actions whose target is a joint's key.

#include "state/action.hpp"

namespace foretick::detail {

void perform_on_joint(const CheckedAction& checked, const Rules& rules, Draft& draft);
void perform_on_joint_or_skip(const CheckedAction& checked, const Rules& rules, Draft& draft);

/// Throws Error{not_found} if there is none.
[[nodiscard]] JointView existing_joint(const Draft& draft, JointId id);

}  // namespace foretick::detail
