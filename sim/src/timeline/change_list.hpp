#pragma once

#include "world/history.hpp"

namespace foretick::detail {

/// Gathers the entities, and the keys of the joints, that differ from a history's own at some tick
/// of its window.
class ChangeList {
 public:
  explicit ChangeList(const History& history) : last_(history.last()), old_frames_(history) {}

  /// For a tick of which it is known what differs. The ids are in order.
  void add(Tick tick, std::span<const EntityId> differing);

  /// For any other.
  void compare(const Frame& frame);

  [[nodiscard]] std::vector<EntityId> entities() const;
  [[nodiscard]] std::vector<JointId> joints() const;

 private:
  Tick last_;
  FrameReader old_frames_;
  std::vector<EntityId> ids_;
};

/// Adds the ids of `more` to `ids`. Both are in order.
void unite(std::vector<EntityId>& ids, std::span<const EntityId> more);

}  // namespace foretick::detail
