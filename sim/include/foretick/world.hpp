#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "foretick/bookmark.hpp"
#include "foretick/command.hpp"
#include "foretick/error.hpp"
#include "foretick/export.hpp"
#include "foretick/prediction.hpp"
#include "foretick/rollout.hpp"
#include "foretick/settings.hpp"
#include "foretick/snapshot.hpp"
#include "foretick/space.hpp"
#include "foretick/stats.hpp"
#include "foretick/stop_check.hpp"
#include "foretick/time.hpp"

namespace foretick {

class Outlook;

namespace detail {
struct WorldData;
struct WorldAccess;
}  // namespace detail

/// The pairs whose shapes overlap at one instant.
struct Overlaps {
  std::vector<std::pair<EntityId, EntityId>> pairs{};  ///< (lower id, higher id), sorted.
  std::size_t candidates = 0;                          ///< Pairs that left the grid.
};

/// A simulation at one tick.
///
/// A world is a value: a copy is cheap, and independent afterwards. Const calls are safe from many
/// threads. A call that throws `Error` leaves the world as it was.
class FORETICK_API World {
 public:
  explicit World(const Settings& settings = {}, const Options& options = {});

  /// Continues from a snapshot. Throws Error{damaged_data} if its parts do not fit together.
  [[nodiscard]] static World restore(const Snapshot& snapshot, const Options& options = {});

  World(const World& other);
  World(World&& other) noexcept;
  World& operator=(const World& other);
  World& operator=(World&& other) noexcept;
  ~World();

  /// With the present gravity. A change of that, or of the options, ends the reference.
  [[nodiscard]] const Settings& settings() const;
  [[nodiscard]] const Options& options() const;

  /// Behaviours that `options` lacks stay registered.
  void set_options(const Options& options);

  /// For every later step and prediction of this world and of its copies. An empty one removes it.
  void set_stop_check(StopCheck stop);

  // Entities. A call that takes an id throws Error{not_found} if there is no such entity.

  /// Adds an entity now, without an event. One without an id gets the next above all ids so far.
  EntityId spawn(const EntitySpec& entity);

  /// Removes an entity now. The next step reports that, and the end of its contacts.
  void destroy(EntityId id);

  /// Carries out an action now. A force or torque is scheduled for the coming step. That step
  /// reports as skipped a push or a velocity that means nothing to the entity's type of motion.
  void apply(const Action& action);

  [[nodiscard]] std::size_t size() const;
  [[nodiscard]] bool contains(EntityId id) const;
  [[nodiscard]] EntityState state(EntityId id) const;

  /// The entity in full, as it is now.
  [[nodiscard]] EntitySpec spec(EntityId id) const;

  /// Every entity's state, in id order.
  [[nodiscard]] std::vector<EntityState> states() const;

  /// The same into a buffer, whose memory is kept.
  void read_states(std::vector<EntityState>& states) const;

  /// Only those that are new, or whose position, angle or profile has changed, since the bookmark
  /// was last used; it is moved on. What has slept all the while costs nothing, unless others woke
  /// or slept.
  void read_moved(Bookmark& since, std::vector<EntityState>& states) const;

  [[nodiscard]] MassData mass_data(EntityId id) const;

  /// The smallest upright box round it.
  [[nodiscard]] Area bounds(EntityId id) const;

  /// Where it touches others, or overlaps them if one is a sensor: each pair that has had its
  /// `begin` and has not parted, in order of `other`. A face that lies flat has two points, and
  /// each has its share of the impulse of the last tick in which the pair was awake.
  [[nodiscard]] std::vector<Collision> contacts(EntityId id) const;

  /// The ids of the entities with this name, in order.
  [[nodiscard]] std::vector<EntityId> named(std::string_view name) const;

  /// The pairs that filters and joints allow and whose interiors meet now.
  [[nodiscard]] Overlaps overlaps() const;

  /// All entities as they are now, to ask spatial questions of. It takes no step to bring a change
  /// into it.
  [[nodiscard]] Space space() const;

  // Joints. A call that takes a joint's id throws Error{not_found} if there is no such joint.
  // `apply(SetJoint{...})` changes one.

  /// Adds a joint now. One without an id gets the next above all joints' ids so far. It goes when
  /// any of its entities does.
  JointId add_joint(const JointSpec& joint);
  void remove_joint(JointId id);

  [[nodiscard]] std::size_t joint_count() const;
  [[nodiscard]] bool contains_joint(JointId id) const;
  [[nodiscard]] JointState joint_state(JointId id) const;

  /// The joint in full, with what was left to default filled in.
  [[nodiscard]] JointSpec joint(JointId id) const;

  // Each of these lists is in id order.

  [[nodiscard]] std::vector<JointSpec> joints() const;
  [[nodiscard]] std::vector<JointState> joint_states() const;
  [[nodiscard]] std::vector<JointId> joints_named(std::string_view name) const;

  /// Those that name the entity as `a`, as `b` or as a gear's carrier.
  [[nodiscard]] std::vector<JointId> joints_of(EntityId id) const;

  // Time.

  [[nodiscard]] Tick tick() const;

  /// Files commands for the present or later: all of them, or none.
  /// Throws Error{too_late} for a past tick; a `Timeline` takes those.
  std::vector<Receipt> schedule(std::span<const Command> commands);
  Receipt schedule(const Command& command);

  /// Moves on by one tick. The events stay valid until this world next steps or is assigned to.
  std::span<const Event> step();

  /// What the last step did.
  [[nodiscard]] const StepStats& stats() const;

  // Prediction runs the real simulation ahead, with the commands scheduled so far, so it equals
  // what later happens bit for bit. An id must exist now or be spawned on the way.

  [[nodiscard]] Prediction predict(EntityId id, Duration ahead, Include include = {}) const;
  [[nodiscard]] Forecast predict(std::span<const EntityId> ids, Duration ahead,
                                 Include include = {}) const;

  /// Every entity that exists now or is spawned on the way.
  [[nodiscard]] Forecast predict_all(Duration ahead, Include include = {}) const;

  /// Plays plans in parallel, and changes nothing. Each outcome is what a copy of this world would
  /// come to if the plan were scheduled in it. Throws for the first plan that is refused or whose
  /// step fails, with a field that starts with `plans[i]`.
  [[nodiscard]] std::vector<Outcome> roll_out(std::span<const Plan> plans,
                                              const Rollout& rollout) const;

  // As for `Outlook`.
  [[nodiscard]] std::vector<Event> events(Duration from, Duration to) const;
  [[nodiscard]] std::optional<Event> next_hit(EntityId id, Duration within) const;
  [[nodiscard]] std::optional<Approach> closest_approach(EntityId a, EntityId b,
                                                         Duration within) const;
  [[nodiscard]] std::optional<Aim> aim(Vec2 from, double speed, EntityId target,
                                       Duration within) const;

  /// To ask any question of a later time. It keeps no future, so each answer is simulated.
  [[nodiscard]] Outlook outlook() const;

  // State.

  /// A digest of tick, settings, entities, contacts and joints. It leaves out commands that are
  /// still to act, so two peers can compare it while their inputs are in flight.
  [[nodiscard]] std::uint64_t hash() const;

  [[nodiscard]] Snapshot snapshot() const;

 private:
  friend struct detail::WorldAccess;

  std::unique_ptr<detail::WorldData> data_;
};

}  // namespace foretick
