#pragma once

#include <optional>
#include <span>

#include "world/history.hpp"

namespace foretick::detail {

/// One tick to be run again, from a start that differs from the one that it had.
struct Rerun {
  const Context& context;  ///< With the commands as they now are.
  const Frame& before;     ///< The new start.
  const Frame& old_before;
  const Frame& old_after;

  /// Entities that differ at the start, or whose commands do, then the keys of such joints, and
  /// `world_key` if the rules differ or a command for the whole world does.
  std::span<const EntityId> changed;
};

struct RerunResult {
  Frame after;
  std::vector<EntityId> differing;  ///< From the old frame; in order, as `Rerun::changed`.
  std::vector<Event> old_events;    ///< Two lists in order, outside which the frames' events agree.
  std::vector<Event> new_events;
  std::size_t entities_run = 0;
};

/// Runs a tick for only the entities that a change reaches, as a small world of their own.
///
/// *Active* members are simulated with everything that they affected, or were affected by, in the
/// old tick. *Witnesses* go their own way whatever they meet, and got no message, so they are there
/// only to be met and bring nothing with them. If a new path then meets an outsider's old one, the
/// outsider joins and the tick runs again. Behaviours read the whole new frame, so what they only
/// look at stays out; but whoever looked at what has changed is active. A joint comes with any
/// active end, and brings its other ends: as witnesses if it cannot move them. An instance only
/// keeps memory for reuse.
class SparseTick {
 public:
  /// Gives up, and returns nothing, if that would take more than `most_members` or the whole world.
  [[nodiscard]] std::optional<RerunResult> run(const Rerun& rerun, std::size_t most_members,
                                               Stepper& stepper);

 private:
  struct Member {
    EntityId id = 0;
    EntityView start{};
    bool active = false;
    bool is_dynamic = false;  ///< At the start, or as a command spawns it; and so for `moves`.
    bool moves = false;
    bool involved =
        false;       ///< It changed, or has to do with another entity. If not, it is as it was.
    Aabb scouted{};  ///< Whatever the old tick had in here, and pairs with it, is a member.
    std::uint64_t scouted_filter = 0;
  };

  // These two and `is_covered` also take a joint's key.
  void enlist(EntityId id);
  void activate(EntityId id);

  /// Those that hold during the tick.
  [[nodiscard]] const Rules& rules() const {
    return rerun_->old_after.rules(*rerun_->context.rules);
  }

  [[nodiscard]] bool has_unpartnered() const;
  void activate_readers();
  void activate_writes_of(EntityId id);
  [[nodiscard]] bool enlist_partners(std::size_t most_members);
  void scout_free_legs();
  void plan_to_scout(Member& self, const Footprint& footprint);
  void scout();
  [[nodiscard]] Member* member(EntityId id);
  [[nodiscard]] bool is_covered(EntityId id);

  [[nodiscard]] TickResult step_members(const Scenery& scenery, Stepper& stepper);
  [[nodiscard]] State members_state();
  [[nodiscard]] std::vector<Contact> members_contacts();
  void mark_involved(const TickResult& result);

  /// A member as the run left it, to outlive the run, in which its profile was only borrowed.
  [[nodiscard]] static Change kept(const Member& self, EntityView entity);
  [[nodiscard]] Patch tell_tracks(const TickResult& result);
  void tell_outcomes(const TickResult& result, Patch& patch);
  [[nodiscard]] RerunResult compare_with_old(Patch&& patch);

  // In sparse_joints.cpp.

  /// Whether it has a joint at the start, or one was to be made on it in the old tick.
  [[nodiscard]] bool is_joined(EntityId id) const;
  void enlist_partners_of_joint(std::uint64_t key);
  void enlist_ends(const Joint& joint);
  void enlist_end(EntityId id, bool Member::*is_affected);

  /// A link does not tell the joint's other end, so any that might meet it is active.
  void enlist_new_end(EntityId id) { enlist_end(id, &Member::moves); }

  /// One for each joint that is enlisted, in id order.
  [[nodiscard]] std::vector<JointRow> rows_of_joints(FunctionRef<JointView(JointId)> find) const;
  void tell_joints(const TickResult& result, Patch& patch) const;
  void compare_joints(Patch& patch, RerunResult& result) const;

  const Rerun* rerun_ = nullptr;
  IndexMap numbers_;
  std::vector<Member> members_;
  std::vector<std::uint32_t> unpartnered_;  // Active members whose partners are yet to be enlisted.
  IndexMap joint_numbers_;
  std::vector<std::uint64_t> joint_keys_;
  std::size_t partnered_joints_ = 0;  // How many of those have had their ends enlisted.
  std::vector<std::pair<EntityId, std::uint32_t>> in_id_order_;
  std::vector<const CheckedAction*> all_actions_;
  std::vector<const CheckedAction*> actions_;
  std::vector<Footprint> unscouted_;
  std::vector<EntityId> found_;
};

}  // namespace foretick::detail
