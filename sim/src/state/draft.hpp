#pragma once

#include <set>
#include <unordered_map>

#include "state/state.hpp"

namespace foretick::detail {

/// Whether a contact between these two can push.
[[nodiscard]] inline bool is_solid_pair(const Profile& a, const Profile& b) {
  return !a.sensor && !b.sensor && (a.motion == Motion::dynamic || b.motion == Motion::dynamic);
}

/// A state with changes that have not been worked into its tables yet. Each change costs only
/// itself, and wakes what it disturbs.
class Draft {
 public:
  Draft() = default;
  explicit Draft(State base) : base_(std::move(base)), size_(base_.size()) {}

  [[nodiscard]] const State& base() const { return base_; }
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::size_t change_count() const { return changes_.size(); }

  /// Valid until the next change.
  [[nodiscard]] EntityView find(EntityId id) const;

  /// Adds or replaces an entity. It wakes, and so does whatever leans on it.
  void put(Entity entity);

  /// Replaces an entity just as it is given, and disturbs nothing.
  void put_quietly(Entity entity);

  /// Removes an entity, wakes whatever leaned on it, and returns the pairs that this ends.
  std::vector<IdPair> remove(EntityId id);

  /// Drops a pair's contacts. One of its ends must be awake by the time of `finish`.
  void end_contact(IdPair ids) { ended_.insert(ids); }

  /// Has a pair touch that did not. One of its ends must be awake.
  void begin_contact(IdPair ids) {
    end_contact(ids);
    begun_.push_back({ids.a, ids.b});
  }

  /// Adds an event for the next tick to report.
  void notify(const Event& event) { notices_.push_back(event); }

  /// The awake entities that have logic states, in id order. Valid until the next change.
  [[nodiscard]] std::vector<EntityView> awake_with_logic() const;

  /// In id order.
  [[nodiscard]] std::vector<Change> changes() const;

  [[nodiscard]] State finish() const;

 private:
  void wake_what_leans_on(EntityId id, const Profile& profile);

  State base_;
  std::size_t size_ = 0;
  bool has_new_sleepers_ = false;
  std::unordered_map<EntityId, std::optional<Entity>> changes_;
  std::set<IdPair> ended_;
  std::vector<Contact> begun_;
  std::vector<Event> notices_;
};

}  // namespace foretick::detail
