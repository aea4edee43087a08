#pragma once

// Which of a server's plug-ins a world runs under.

#include "foretick/v1/rules.pb.h"
#include "service/service_options.hpp"

namespace foretick::server {

struct WorldRules {
  v1::Rules message{};
  BehaviorRegistry behaviors{};
  std::string accepted_changes{};  ///< How they differ from those that it was stored under.
};

/// For a new world: the plug-ins that are asked for, or all if `asked` is null.
/// Throws CallError{failed_precondition} if one is missing or has another version.
[[nodiscard]] WorldRules rules_for_new_world(const v1::Rules* asked, const RuleOptions& options);

[[nodiscard]] WorldRules rules_for_request(const auto& request, const RuleOptions& options) {
  return rules_for_new_world(request.has_rules() ? &request.rules() : nullptr, options);
}

/// Throws CallError{failed_precondition} if a plug-in is missing or is not the same file, unless
/// the operator accepts that.
[[nodiscard]] WorldRules rules_for_stored_world(const v1::Rules& stored,
                                                const RuleOptions& options);

}  // namespace foretick::server
