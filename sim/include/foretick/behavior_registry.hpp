#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>

#include "foretick/export.hpp"

namespace foretick {

class BehaviorContext;

/// Runs once a tick for each entity that has it: on any thread, for many entities at once, and
/// again whenever that tick is predicted or rolled back. So it must take all that it knows from the
/// context, and change nothing else. If it throws, the step fails.
using BehaviorFunction = std::function<void(BehaviorContext&)>;

/// Custom behaviours by name. Copies are cheap.
class FORETICK_API BehaviorRegistry {
 public:
  /// Replaces any of that name. Throws Error{invalid_argument} for an empty function.
  BehaviorRegistry& add(const std::string& name, BehaviorFunction function);

  /// Adds all of `other`'s.
  BehaviorRegistry& add(const BehaviorRegistry& other);

  /// Null if there is none.
  [[nodiscard]] const BehaviorFunction* find(const std::string& name) const;

 private:
  using Functions = std::map<std::string, BehaviorFunction>;

  std::shared_ptr<const Functions> functions_;
};

}  // namespace foretick
