#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "foretick/export.hpp"
#include "foretick/world.hpp"

namespace foretick {

namespace detail {
class History;
}

/// The questions that a `Timeline` and each of its branches answer.
///
/// Times count from the present, and are negative for the kept past. Inside the window an answer
/// is a look-up; after it, the answer is simulated; before it, the call throws Error{too_late}.
/// Every call is safe from many threads, and every answer owns its data.
class FORETICK_API Outlook {
 public:
  [[nodiscard]] const Settings& settings() const;  ///< As for `World`, at the present.
  [[nodiscard]] const Options& options() const;

  [[nodiscard]] Tick tick() const;        ///< The present.
  [[nodiscard]] Tick first_tick() const;  ///< The earliest that can be read or commanded.
  [[nodiscard]] Tick last_tick() const;   ///< The latest that is already computed.

  /// Why the future is shorter than was asked for: the step after `last_tick` hits a limit, or
  /// a behaviour throws in it. A command may yet prevent that.
  [[nodiscard]] std::optional<Error> failure() const;

  // As for `World`. For a past time, events and paths run from then to the present.

  [[nodiscard]] Prediction predict(EntityId id, Duration ahead, Include include = {}) const;
  [[nodiscard]] Forecast predict(std::span<const EntityId> ids, Duration ahead,
                                 Include include = {}) const;
  [[nodiscard]] Forecast predict_all(Duration ahead, Include include = {}) const;

  /// As for `World`. A plan may also command the kept past, but is watched from the present on.
  [[nodiscard]] std::vector<Outcome> roll_out(std::span<const Plan> plans,
                                              const Rollout& rollout) const;

  /// The state of every entity that exists at that time, in id order.
  [[nodiscard]] std::vector<EntityState> states(Duration at = {}) const;

  /// The same into a buffer, whose memory is kept.
  void read_states(std::vector<EntityState>& states, Duration at = {}) const;

  // As for `World`, at that very time. One that takes an id throws Error{not_found} if there is no
  // such entity then.
  [[nodiscard]] std::size_t size(Duration at = {}) const;
  [[nodiscard]] bool contains(EntityId id, Duration at = {}) const;
  [[nodiscard]] EntityState state(EntityId id, Duration at = {}) const;
  [[nodiscard]] EntitySpec spec(EntityId id, Duration at = {}) const;
  [[nodiscard]] MassData mass_data(EntityId id, Duration at = {}) const;
  [[nodiscard]] Area bounds(EntityId id, Duration at = {}) const;
  [[nodiscard]] std::vector<EntityId> named(std::string_view name, Duration at = {}) const;
  [[nodiscard]] std::size_t joint_count(Duration at = {}) const;
  [[nodiscard]] bool contains_joint(JointId id, Duration at = {}) const;
  [[nodiscard]] std::vector<JointId> joints_named(std::string_view name, Duration at = {}) const;
  [[nodiscard]] std::vector<JointId> joints_of(EntityId id, Duration at = {}) const;

  // As for `World`, at the last whole tick at or before that time.
  [[nodiscard]] std::vector<Collision> contacts(EntityId id, Duration at = {}) const;
  [[nodiscard]] Overlaps overlaps(Duration at = {}) const;
  [[nodiscard]] Snapshot snapshot(Duration at = {}) const;
  void read_moved(Bookmark& since, std::vector<EntityState>& states, Duration at = {}) const;

  /// Every joint that exists at that time, in id order. Between two ticks, anchors and coordinates
  /// are of that very time, and forces are those of the tick that is under way.
  [[nodiscard]] std::vector<JointSpec> joints(Duration at = {}) const;
  [[nodiscard]] std::vector<JointState> joint_states(Duration at = {}) const;

  /// The same for one joint; empty if it does not exist then.
  [[nodiscard]] std::optional<JointSpec> joint(JointId id, Duration at = {}) const;
  [[nodiscard]] std::optional<JointState> joint_state(JointId id, Duration at = {}) const;

  /// The events after `from`, up to `to`. At a whole tick, what that tick's commands and step
  /// cause counts as after it. `Limits::max_events` applies if `to` is beyond the window.
  [[nodiscard]] std::vector<Event> events(Duration from, Duration to) const;

  /// The hash of the last whole tick at or before that time.
  [[nodiscard]] std::uint64_t hash(Duration at = {}) const;

  /// The world at the last whole tick at or before that time, with the commands still to act.
  [[nodiscard]] World world(Duration at = {}) const;

  /// All entities at that time, to ask spatial questions of: in the past for lag compensation, or
  /// in the future to plan.
  [[nodiscard]] Space space(Duration at = {}) const;

  /// The next `begin` that involves the entity, if there is one that soon.
  [[nodiscard]] std::optional<Event> next_hit(EntityId id, Duration within) const;

  /// The earliest of the nearest approaches while both exist; empty if they never both do.
  /// Where the bounds wrap, distance is measured the short way round.
  [[nodiscard]] std::optional<Approach> closest_approach(EntityId a, EntityId b,
                                                         Duration within) const;

  /// The earliest meeting of `target` with a shot fired now from `from` at `speed`, if there is
  /// one that soon. The shot is taken to feel no gravity and meet nothing else.
  [[nodiscard]] std::optional<Aim> aim(Vec2 from, double speed, EntityId target,
                                       Duration within) const;

 protected:
  explicit Outlook(std::shared_ptr<const detail::History> history);

  [[nodiscard]] const std::shared_ptr<const detail::History>& history() const { return history_; }
  void set_history(std::shared_ptr<const detail::History> history);

 private:
  friend class World;

  std::shared_ptr<const detail::History> history_;
};

}  // namespace foretick
