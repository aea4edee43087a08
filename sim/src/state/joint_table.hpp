#pragma once

#include <memory>
#include <span>
#include <vector>

#include "math/function_ref.hpp"
#include "state/joint.hpp"
#include "state/pair_list.hpp"

namespace foretick::detail {

/// What one row of a table should hold; nothing, if `view` is empty.
struct JointRow {
  JointId id = 0;
  JointView view{};
};

/// Joints in id order. A table never changes, and a copy shares all of it. A tick writes one new
/// array, the stresses, and hands the rest on.
class JointTable {
 public:
  [[nodiscard]] std::size_t size() const { return joints().size(); }
  [[nodiscard]] bool empty() const { return roster_ == nullptr; }

  [[nodiscard]] std::span<const Joint> joints() const {
    return empty() ? std::span<const Joint>() : roster_->joints;
  }

  [[nodiscard]] std::span<const JointStress> stresses() const {
    return empty() ? std::span<const JointStress>() : *stresses_;
  }

  [[nodiscard]] JointView operator[](std::size_t row) const {
    return {&roster_->joints[row], &(*stresses_)[row]};
  }

  /// The joint's row, or `no_index`.
  [[nodiscard]] std::uint32_t row_of(JointId id) const;
  [[nodiscard]] JointView find(JointId id) const;

  /// Visits the joints that have the entity as an end, in id order.
  void for_each_of(EntityId id, FunctionRef<void(JointView)> visit) const;

  /// Whether there are any such.
  [[nodiscard]] bool holds(EntityId id) const;

  /// Whether a joint without `collide` has these two as its `a` and `b`, in either order.
  [[nodiscard]] bool exempts(EntityId first, EntityId second) const {
    return !empty() && is_exempt(first, second);
  }

  /// The same joints with new stresses, one for each row.
  [[nodiscard]] JointTable with_stresses(std::vector<JointStress> stresses) const;

  /// The table with `rows`, which are in id order. It shares what they leave as it was.
  [[nodiscard]] JointTable with_rows(std::span<const JointRow> rows) const;

  /// If so, the two differ at most in their stresses.
  [[nodiscard]] bool shares_joints_with(const JointTable& other) const {
    return roster_ == other.roster_;
  }

  [[nodiscard]] bool shares_all_with(const JointTable& other) const {
    return shares_joints_with(other) && stresses_ == other.stresses_;
  }

  /// An estimate, without what it shares with `previous`.
  [[nodiscard]] std::size_t memory_bytes(const JointTable& previous) const;

 private:
  /// Finds joints by their entities.
  struct Index {
    explicit Index(std::span<const Joint> joints);

    [[nodiscard]] std::size_t slot_of(IdPair pair) const;

    std::vector<std::pair<EntityId, std::uint32_t>> ends;  ///< With their joints' rows; sorted.
    std::vector<IdPair> exempt;                            ///< A hash set; zero where it is free.
  };

  struct Roster {
    std::vector<Joint> joints;

    /// Shared on while only definitions change, as when a behaviour steers a motor.
    std::shared_ptr<const Lazy<Index>> index;
  };

  [[nodiscard]] const Index& index() const;
  [[nodiscard]] bool is_exempt(EntityId first, EntityId second) const;
  [[nodiscard]] JointTable with_rows_merged(std::span<const JointRow> rows, bool keeps_index) const;

  // Both are null if there are no joints, so that such a table costs nothing to copy.
  std::shared_ptr<const Roster> roster_;
  std::shared_ptr<const std::vector<JointStress>> stresses_;
};

/// A state's joints. Between ticks, and as a tick opens, a joint's dynamic ends are all awake or
/// all asleep.
struct Joints {
  [[nodiscard]] std::size_t size() const { return live.size() + dormant.size(); }
  [[nodiscard]] bool empty() const { return live.empty() && dormant.empty(); }

  [[nodiscard]] JointView find(JointId id) const {
    const JointView view = live.find(id);
    return view ? view : dormant.find(id);
  }

  /// Whether joints keep these two from colliding. Safe from many threads.
  [[nodiscard]] bool exempts(EntityId first, EntityId second) const {
    return live.exempts(first, second) || dormant.exempts(first, second);
  }

  /// Visits the joints that have the entity as an end: the live in id order, then the dormant.
  void for_each_of(EntityId id, FunctionRef<void(JointView)> visit) const {
    live.for_each_of(id, visit);
    dormant.for_each_of(id, visit);
  }

  /// In id order.
  [[nodiscard]] std::vector<JointView> all() const;

  /// What a tick hands on: `stresses` has one for each live joint.
  [[nodiscard]] Joints with_live_stresses(std::vector<JointStress> stresses) const {
    return {live.with_stresses(std::move(stresses)), dormant};
  }

  JointTable live{};     ///< Those with a dynamic end that is awake.
  JointTable dormant{};  ///< The rest, which includes those with no dynamic end.
};

inline constexpr std::array joint_tables = {&Joints::live, &Joints::dormant};

}  // namespace foretick::detail
