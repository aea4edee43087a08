#pragma once

#include <memory>

namespace foretick::detail {

/// Whether `pointer` has no other owner. If so, its object may be changed, even if other threads
/// have read it.
template <class T>
[[nodiscard]] bool is_sole_owner(const std::shared_ptr<T>& pointer) {
  if (pointer.use_count() != 1) {
    return false;
  }
  // Reading the count orders nothing. Lowering it comes after all that earlier owners did, and
  // unlike a fence, the thread sanitizer can see that.
  std::shared_ptr<T>(pointer).reset();
  return true;
}

}  // namespace foretick::detail
