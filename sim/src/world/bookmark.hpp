#pragma once

#include "foretick/bookmark.hpp"
#include "state/state.hpp"

namespace foretick::detail {

struct BookmarkAccess {
  /// Leaves in `states`, in id order, the entities of `now` that the bookmark has not seen where
  /// they are, and moves it on.
  static void read_moved(const State& now, Bookmark& bookmark, std::vector<EntityState>& states);
};

}  // namespace foretick::detail
