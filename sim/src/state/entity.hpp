#pragma once

#include <memory>
#include <optional>

#include "state/logic_state.hpp"
#include "state/profile.hpp"

namespace foretick::detail {

/// What a dynamic body had solid contacts with as the last tick ended, touching or only near.
enum class Company : std::uint8_t {
  none,  ///< It is in free flight.
  few,
  crowd,  ///< It was one of a large group.
};

/// What changes about an entity from tick to tick.
struct Kinetics {
  Vec2 position{};
  Vec2 velocity{};
  double angle = 0;
  double spin = 0;
  std::uint32_t calm_ticks =
      0;                 ///< How long it has been still enough to sleep, up to what it takes.
  bool resting = false;  ///< It is dynamic, and ended the last tick touching something solid.

  /// Ticks pass it by. A static entity is awake for one tick after each change, to meet sleepers.
  bool dormant = false;

  Company company = Company::none;
};

/// What seldom does.
struct Identity {
  EntityId id = 0;
  std::uint64_t user_data = 0;
  std::shared_ptr<const Profile> profile{};
  std::shared_ptr<const LogicState> logic{};  ///< Null for most.
};

struct Entity {
  Identity identity{};
  Kinetics kinetics{};
};

/// An entity that is stored elsewhere, or none.
struct EntityView {
  const Identity* identity = nullptr;
  const Kinetics* kinetics = nullptr;

  explicit operator bool() const { return identity != nullptr; }
  [[nodiscard]] const Profile& profile() const { return *identity->profile; }

  [[nodiscard]] std::optional<Entity> copy() const {
    return identity ? std::optional(Entity{*identity, *kinetics}) : std::nullopt;
  }
};

inline EntityView view_of(const std::optional<Entity>& entity) {
  return entity ? EntityView{&entity->identity, &entity->kinetics} : EntityView{};
}

/// What an id now stands for: an entity, or nothing.
struct Change {
  EntityId id = 0;
  std::optional<Entity> entity{};
};

/// Throws Error{invalid_argument} for a bad value among those that a `Profile` does not read.
void check_kinetics(const EntitySpec& spec);

/// The entity as it is when spawned at `tick`.
[[nodiscard]] Entity make_entity(EntityId id, const EntitySpec& spec,
                                 std::shared_ptr<const Profile> profile, Tick tick, int tick_rate);

/// A copy to change, and to give back through `set_logic_state`.
[[nodiscard]] LogicState logic_state_of(const Identity& identity);
void set_logic_state(Identity& identity, LogicState logic);

/// The first tick in which it takes a turn if nothing happens to it; `no_alarm` for none.
[[nodiscard]] inline Tick next_turn_of(const Identity& identity) {
  if (!identity.logic) {
    return no_alarm;
  }
  if (identity.profile->motion == Motion::character || has_news(*identity.logic)) {
    return 0;
  }
  return identity.profile->acts ? first_alarm(*identity.logic) : no_alarm;
}

/// Whether each tick has something to do for it, even if it lies still.
[[nodiscard]] inline bool needs_ticks(const Identity& identity) {
  return identity.logic && (identity.logic->expires != 0 || next_turn_of(identity) == 0);
}

[[nodiscard]] EntitySpec spec_of(EntityView entity);
[[nodiscard]] EntityState state_of(EntityView entity);
[[nodiscard]] Pose pose_of(EntityView entity);
[[nodiscard]] MassData mass_data_of(EntityView entity);
[[nodiscard]] Area bounds_of(EntityView entity);  ///< The smallest.
[[nodiscard]] std::uint64_t hash_of(EntityView entity);

// Equality of bits, so that 0 and -0 differ, as they do in a hash.

[[nodiscard]] bool identical(const Kinetics& a, const Kinetics& b);
[[nodiscard]] bool identical(const Identity& a, const Identity& b);
[[nodiscard]] bool identical(EntityView a, EntityView b);

}  // namespace foretick::detail
