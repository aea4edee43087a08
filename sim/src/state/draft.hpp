#pragma once

#include <map>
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
  explicit Draft(State base)
      : base_(std::move(base)), size_(base_.size()), joint_count_(base_.joints.size()) {}

  /// Notices and rules need no working in, so it has those already.
  [[nodiscard]] const State& base() const { return base_; }
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::size_t change_count() const { return changes_.size() + joint_changes_.size(); }

  /// Valid until the next change.
  [[nodiscard]] EntityView find(EntityId id) const;

  /// Adds or replaces an entity. It wakes, and so does whatever leans on it or hangs from it.
  void put(Entity entity);

  /// Replaces an entity just as it is given, and disturbs nothing.
  void put_quietly(Entity entity);

  /// Removes an entity and its joints, wakes whatever leaned on it or hung from it, and returns the
  /// `end` events that this gives.
  std::vector<Event> remove(EntityId id);

  /// Wakes an entity and whatever leans on it, drops its contacts, and returns the `end` events
  /// that this gives.
  std::vector<Event> detach(EntityId id);

  /// Drops a pair's contacts. One of its ends must be awake by the time of `finish`.
  void end_contact(IdPair ids) { ended_.insert(ids); }

  /// Has a pair touch that did not. One of its ends must be awake.
  void begin_contact(IdPair ids) {
    end_contact(ids);
    begun_.push_back({ids.a, ids.b});
  }

  /// Visits the base's contacts of an entity, but for those that have been dropped.
  void for_each_contact_of(EntityId id, FunctionRef<void(const Contact&)> visit) const;

  /// Adds an event for the next tick to report, and labels it.
  void notify(const Event& event) { label(base_.notices.emplace_back(event), *this); }
  void note_departure(Departed departed) { base_.departed.push_back(std::move(departed)); }

  /// Null stands for the rules that the world was made with.
  void amend_rules(std::shared_ptr<const Rules> rules) { base_.amended_rules = std::move(rules); }

  /// The awake entities that have logic states, in id order. Valid until the next change.
  [[nodiscard]] std::vector<EntityView> awake_with_logic() const;

  // Each in id order.
  [[nodiscard]] std::vector<EntityId> changed_ids() const;
  [[nodiscard]] std::vector<Change> changes() const;

  [[nodiscard]] State finish() const&;
  [[nodiscard]] State finish() &&;

  // Joints, in draft_joints.cpp. A view is valid until its joint next changes.

  [[nodiscard]] std::size_t joint_count() const { return joint_count_; }
  [[nodiscard]] JointView find_joint(JointId id) const;

  /// Those that have the entity as an end, in id order.
  [[nodiscard]] std::vector<JointView> joints_of(EntityId id) const;

  /// Whether one of the joints of `id` keeps it from colliding with `other`.
  [[nodiscard]] bool exempts(EntityId id, EntityId other) const;

  /// Adds a joint, or gives one a new definition. Its dynamic ends wake.
  void put_joint(Joint joint);

  /// For a joint that exists. It disturbs nothing.
  void set_stress(JointId id, const JointStress& stress);

  /// For a joint that exists. Its dynamic ends wake.
  void remove_joint(JointId id);

  /// Notes that a joint was to be made on an entity, whether or not it was. Each of the links is an
  /// entity's id and a joint's key; or 0 and a key, for a joint that was removed.
  void link_to_joint(EntityId id, std::uint64_t key) { joint_links_.push_back({id, key}); }
  [[nodiscard]] const std::vector<IdPair>& joint_links() const { return joint_links_; }

 private:
  [[nodiscard]] bool is_revised() const;
  void wake_what_leans_on(EntityId id, const Profile& profile);
  std::vector<Event> end_contacts_of(EntityId id);
  void wake_ends(const std::array<EntityId, 3>& ends);
  void change_joint(JointChange change);
  [[nodiscard]] std::vector<JointRow> joint_rows() const;

  State base_;
  std::size_t size_ = 0;
  bool has_new_sleepers_ = false;
  std::unordered_map<EntityId, std::optional<Entity>> changes_;
  std::set<IdPair> ended_;
  std::vector<Contact> begun_;

  std::size_t joint_count_ = 0;
  std::map<JointId, JointChange> joint_changes_;
  std::set<IdPair> changed_ends_;  // Each end of each of those that exist, with its joint's id.
  std::vector<IdPair> joint_links_;
};

}  // namespace foretick::detail
