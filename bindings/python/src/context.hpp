#pragma once

#include "bridge.hpp"
#include "foretick/behavior_context.hpp"

namespace foretick::python {

/// Lends a context to Python, for this thread. The object may outlive the loan, and then refuses
/// every call.
class LentContext {
 public:
  explicit LentContext(BehaviorContext& context);
  ~LentContext();
  LentContext(const LentContext&) = delete;
  LentContext& operator=(const LentContext&) = delete;

  [[nodiscard]] nb::handle object() const { return object_; }

 private:
  nb::object object_;
};

void bind_context(nb::module_& module);

}  // namespace foretick::python
