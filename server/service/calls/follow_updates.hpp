#pragma once

#include <optional>
#include <string>

#include "service/worlds/world_state.hpp"

namespace foretick::server {

/// Turns a world's states into one `Follow` stream's updates. They tell of no command before it has
/// acted, so operators and players get the same.
class FollowUpdates {
 public:
  /// Throws Error{invalid_argument} unless the cursor is empty or from an update.
  explicit FollowUpdates(const std::string& cursor);

  /// Empty if nothing has changed that a follower may know of. The first never is.
  [[nodiscard]] std::optional<v1::FollowResponse> update_for(const WorldState& state);

  /// How far a follower has come.
  struct Cursor {
    std::uint64_t epoch = 0;
    std::uint64_t late_batches = 0;
    Tick first_tick = 0;
    Tick tick = 0;

    friend bool operator==(const Cursor&, const Cursor&) = default;
  };

 private:
  Cursor cursor_;
  std::optional<bool> told_running_;
};

}  // namespace foretick::server
