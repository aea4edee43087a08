#pragma once

#include "foretick/outlook.hpp"

namespace foretick::server {

/// The outcome of no plan at all. Its errors name none.
[[nodiscard]] Outcome plain_future(const Outlook& outlook, const Rollout& rollout);

[[nodiscard]] inline bool may_end_early(const Rollout& rollout) { return rollout.until != Until{}; }

}  // namespace foretick::server
