#pragma once

#include "state/action.hpp"

namespace foretick::detail {

/// Throws, and changes nothing, if the action cannot act: Error{not_found}, Error{already_exists},
/// or Error{invalid_argument} if it would make its entity invalid. One that merely means nothing to
/// its entity is skipped with an event. Forces go to `loads`.
void perform(const CheckedAction& checked, const Rules& rules, Draft& draft,
             std::vector<Load>& loads);

/// The same for a command, which reports a spawn, and is skipped with an event if it cannot act.
void perform_or_skip(const CheckedAction& checked, const Rules& rules, Draft& draft,
                     std::vector<Load>& loads);

}  // namespace foretick::detail
