#pragma once

#include <memory>
#include <vector>

#include "foretick/types.hpp"

namespace foretick {

namespace detail {
struct State;
struct BookmarkAccess;
}  // namespace detail

/// What one reader has seen of a world, so that `read_moved` can leave that out. A new one has seen
/// nothing. It holds on to one tick's state.
class Bookmark {
 public:
  /// The entities that the last read found to be gone, in id order.
  [[nodiscard]] const std::vector<EntityId>& gone() const { return gone_; }

 private:
  friend struct detail::BookmarkAccess;

  std::shared_ptr<const detail::State> seen_;
  std::vector<EntityId> gone_;
};

}  // namespace foretick
