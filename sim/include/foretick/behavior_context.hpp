#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "foretick/command.hpp"
#include "foretick/entity.hpp"
#include "foretick/export.hpp"
#include "foretick/space.hpp"

namespace foretick {

namespace detail {
class Actor;
}

// Trigonometry that gives the same bits on every machine, as the C library's does not.

/// The unit vector (cos, sin).
[[nodiscard]] FORETICK_API Vec2 direction_of(double angle);

/// From -pi to pi, as `atan2(y, x)`; 0 for a zero vector.
[[nodiscard]] FORETICK_API double angle_of(Vec2 vector);

/// All that a custom behaviour may see and do, for one entity and one tick.
///
/// It sees itself after this tick's commands and its earlier behaviours, and all others as they
/// were before those commands. The engine notes what it looks at, so a timeline knows when to run
/// it again. A bad argument throws Error{invalid_argument}, which fails the step.
class FORETICK_API BehaviorContext {
 public:
  explicit BehaviorContext(detail::Actor& actor) : actor_(actor) {}
  BehaviorContext(const BehaviorContext&) = delete;
  BehaviorContext& operator=(const BehaviorContext&) = delete;

  [[nodiscard]] Tick tick() const;
  [[nodiscard]] double dt() const;  ///< Seconds in a tick.

  // Itself.

  [[nodiscard]] EntityState self() const;
  [[nodiscard]] std::uint64_t user_data() const;

  /// This behaviour's numbers, which the world copies, hashes and saves. They must stay finite.
  [[nodiscard]] std::vector<double>& state();

  /// What `SetInput` last gave this name, or 0.
  [[nodiscard]] double input(const std::string& name) const;

  /// The contacts that began during the last tick, in order of time.
  [[nodiscard]] std::span<const Collision> hits() const;

  /// The last tick's `impact` events, in order of time.
  [[nodiscard]] std::span<const Collision> impacts() const;

  /// The contacts that ended during the last tick, in order of time. They have no point or normal.
  [[nodiscard]] std::span<const Collision> ends() const;

  /// As `World::contacts`, before this tick's commands.
  [[nodiscard]] std::vector<Collision> contacts() const;

  [[nodiscard]] EntitySpec spec() const;
  [[nodiscard]] MassData mass_data() const;
  [[nodiscard]] Area bounds() const;
  [[nodiscard]] Vec2 gravity() const;  ///< The world's.

  /// Those sent to it during the last tick, in order of sender. Impulses have already acted.
  [[nodiscard]] std::span<const Message> messages() const;

  /// Uniform in [0, 1), from the world's seed, this entity, this tick and the draws before it.
  [[nodiscard]] double random();

  // Others. Queries are as for `Space`, and never find the entity itself.

  [[nodiscard]] std::optional<EntityState> find(EntityId id);
  [[nodiscard]] std::optional<EntitySpec> find_spec(EntityId id);
  [[nodiscard]] std::vector<EntityId> at(Vec2 point, const QueryFilter& filter = {});
  [[nodiscard]] std::vector<EntityId> overlapping(const PlacedShape& shape,
                                                  const QueryFilter& filter = {});
  [[nodiscard]] std::vector<QueryHit> nearest(const Nearest& search,
                                              const QueryFilter& filter = {});
  [[nodiscard]] std::optional<QueryHit> cast_ray(const Ray& ray, const QueryFilter& filter = {});
  [[nodiscard]] std::optional<QueryHit> cast_shape(const ShapeCast& cast,
                                                   const QueryFilter& filter = {});

  // Changes to itself, which act as the commands of the same names do.

  void set_position(Vec2 position);
  void set_velocity(Vec2 velocity);
  void set_angle(double angle);
  void set_angular_velocity(double angular_velocity);
  void apply_force(Vec2 force);
  void walk(double speed);
  void jump(double speed);
  void drop();

  /// Removes it before it moves. Its later behaviours do not run.
  void destroy();

  /// Does what the command would, and is skipped as that would be. One for an entity must be for
  /// its own, for which an `id` of 0 also stands, and acts at once; but new behaviours start in the
  /// next tick. A `Blast` pushes the others after all behaviours have run. `SetGravity` is refused.
  void apply(const Action& action);

  /// This behaviour gets no more turns until its entity has a hit, an impact, an end of a contact,
  /// a message, an input or a `Wake`. An entity whose behaviours all sleep may fall asleep itself.
  void sleep();

  /// The same, but it also gets a turn when that tick comes.
  void sleep_until(Tick tick);

  // Joints. It reads its own entity's, as this tick's commands left them. Its changes act after all
  // behaviours have run, as the commands of the same names do, and are skipped as those are.

  /// In id order.
  [[nodiscard]] std::vector<JointState> joints() const;

  /// Empty unless it is one of `joints()`.
  [[nodiscard]] std::optional<JointSpec> joint(JointId id) const;

  /// Adds a joint, which holds in this tick. Its `id` must be 0; this returns the one it gets.
  JointId add_joint(const JointSpec& joint);
  void set_joint(const SetJoint& change);
  void remove_joint(JointId id);

  // Output.

  /// Adds an entity, which moves in this tick. Its `id` must be 0; this returns the one it gets.
  EntityId spawn(const EntitySpec& entity);

  /// Adds an event of type `custom` to this tick's.
  void report(std::uint32_t code, double value = 0);

  /// The message arrives at the start of the next tick, if `receiver` then exists.
  void send(EntityId receiver, Message message);

 private:
  detail::Actor& actor_;
};

}  // namespace foretick
