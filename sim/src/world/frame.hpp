#pragma once

#include "world/patch.hpp"
#include "world/stepper.hpp"

namespace foretick::detail {

/// The state at one tick, and the story of the step that led to it: a whole tick's result, under
/// any number of patches. A frame never changes, and a copy shares all of it.
class Frame {
 public:
  /// No frame.
  Frame() = default;
  explicit Frame(TickResult result);

  explicit operator bool() const { return base_ != nullptr; }

  /// Sets the patch's `below`.
  [[nodiscard]] Frame patched(Patch&& patch) const;

  /// Leaves no frame. If nothing else holds it, its memory goes to the stepper.
  void recycle(Stepper& stepper);

  [[nodiscard]] Tick tick() const { return base_->result.state.tick; }
  [[nodiscard]] Totals totals() const;

  /// What was awake when the whole tick was last run, and how many entries patches have added.
  [[nodiscard]] std::size_t awake_count() const { return base_->result.state.awake->size(); }
  [[nodiscard]] std::size_t patched_count() const { return patched_count_; }

  // The state.

  [[nodiscard]] EntityView find(EntityId id) const;
  [[nodiscard]] bool is_any_awake(FunctionRef<bool(EntityView)> test) const;
  [[nodiscard]] bool has_alarm() const;  ///< Whether any behaviour sleeps until a tick.
  void for_each_contact_of(EntityId id, FunctionRef<void(const Contact&)> visit) const;
  [[nodiscard]] JointView find_joint(JointId id) const;
  void for_each_joint_of(EntityId id, FunctionRef<void(JointView)> visit) const;

  /// Visits, once each, at least the joints that `earlier` lacks. That may be no frame.
  void for_each_joint_since(const Frame& earlier, FunctionRef<void(JointView)> visit) const;

  [[nodiscard]] const std::vector<Event>& notices() const { return base_->result.state.notices; }
  [[nodiscard]] const std::vector<Departed>& departed() const {
    return base_->result.state.departed;
  }

  /// As for `State`. They also held during the step. No patch changes them.
  [[nodiscard]] const Rules& rules(const Rules& original) const {
    return base_->result.state.rules(original);
  }

  [[nodiscard]] const std::shared_ptr<const Rules>& amended_rules() const {
    return base_->result.state.amended_rules;
  }

  /// With the patches worked in, which costs a pass over the awake entities if there are any.
  [[nodiscard]] State state() const;
  [[nodiscard]] std::uint64_t hash(const Rules& rules) const;

  // The step. `before` is the frame of the tick before.

  [[nodiscard]] Track track(EntityId id, const Frame& before, const Rules& rules) const;
  [[nodiscard]] std::vector<Event> events() const;

  /// The same, copied into `spare` only if patches must be worked in.
  [[nodiscard]] std::span<const Event> events(std::vector<Event>& spare) const;

  /// Those that name any of the entities, in order.
  [[nodiscard]] std::vector<Event> events_of(const IndexMap& ids) const;

  void for_each_event_of(EntityId id, FunctionRef<void(const Event&)> visit) const;
  void for_each_event_of_joint(JointId id, FunctionRef<void(const Event&)> visit) const;
  void for_each_link_of(EntityId id, FunctionRef<void(const IdPair&)> visit) const;

  void for_each_write_of(EntityId id, FunctionRef<void(const IdPair&)> visit) const;
  void for_each_read(FunctionRef<void(const Read&)> visit) const;

  /// Visits the nodes that an entity has to do with in the step from `before`: the entities that it
  /// touches, meets or is linked with, and the keys of its joints. Some may be 0, walls or repeats.
  void for_each_neighbour_of(EntityId id, const Frame& before,
                             FunctionRef<void(std::uint64_t)> visit) const;

  [[nodiscard]] bool has_footprints() const { return base_->result.footprints.has_value(); }

  /// Appends at least the entities that met `footprint` during the step, some perhaps twice.
  void query(const Footprint& footprint, const Rules& rules, std::vector<EntityId>& ids) const;

  // These ask the processor to fetch what is about to be read. Kept frames are seldom in a cache.
  void prefetch_entities(std::span<const EntityId> sorted_ids) const;
  void prefetch_query(const Footprint& footprint, GridPart part) const;

  /// Contains every footprint.
  [[nodiscard]] Aabb bounds(const Rules& rules) const;

  /// An estimate, without what it shares with `previous`, which may be no frame.
  [[nodiscard]] std::size_t memory_bytes(const Frame& previous) const;

 private:
  struct Base {
    TickResult result;
    Lazy<std::uint64_t> content_hash;
  };

  /// Whether a patch above `layer` covers the entity or joint. A null layer is the base.
  [[nodiscard]] bool is_hidden(EntityId id, const Patch* layer) const;

  template <class Item>
  [[nodiscard]] bool is_pair_hidden(const Item& item, const Patch* layer) const {
    return names_any(item, [&](EntityId id) { return is_hidden(id, layer); });
  }

  /// Visits the items that name `id` in the patches; returns whether the base's still show.
  template <class ListOf, class Visit>
  bool visit_in_patches(EntityId id, const ListOf& list_of, const Visit& visit) const;

  template <class Item, class Visit>
  void visit_in_layer(EntityId id, const PairList<Item>& list, const Patch* layer,
                      const Visit& visit) const;

  /// What shows of the patches' entities, contacts and joints, each in order.
  [[nodiscard]] std::vector<Change> patched_entities() const;
  [[nodiscard]] std::vector<Contact> patched_contacts() const;
  [[nodiscard]] std::vector<JointRow> patched_joints() const;

  std::shared_ptr<const Base> base_;
  std::shared_ptr<const Patch> top_;
  std::size_t patched_count_ = 0;
  std::size_t story_bytes_ = 0;  // Of all but the state.
  std::size_t patch_bytes_ = 0;
};

}  // namespace foretick::detail
