#pragma once

#include <memory>

#include "broadphase/grid_types.hpp"
#include "math/prefetch.hpp"
#include "state/state.hpp"

namespace foretick::detail {

/// A body's number for one tick: the awake rows, then the asleep, the static, and the walls.
using Body = std::uint32_t;

/// Two bodies, the one with the lower id first.
using Pair = ItemPair;

/// Numbers the entities of one tick. The stages read every entity through this, and know of no
/// others, which is what lets a timeline run them on a few entities alone.
class BodyTable {
 public:
  [[nodiscard]] const Rules& rules() const { return *rules_; }
  [[nodiscard]] const State& state() const { return *state_; }

  [[nodiscard]] Body awake_count() const { return first_asleep_; }
  [[nodiscard]] Body first_fixed() const { return first_fixed_; }
  [[nodiscard]] Body count() const { return first_wall_; }  ///< Without the walls.
  [[nodiscard]] bool is_awake(Body body) const { return body < first_asleep_; }
  [[nodiscard]] bool are_dormant(Pair pair) const { return !is_awake(pair.a) && !is_awake(pair.b); }
  [[nodiscard]] bool is_wall(Body body) const { return body >= first_wall_; }
  [[nodiscard]] const Wall& wall(Body body) const { return rules_->walls[body - first_wall_]; }

  /// Not for a wall.
  [[nodiscard, gnu::always_inline]] EntityView entity(Body body) const {
    if (is_awake(body)) {
      return {awake_identities_ + body, awake_kinetics_ + body};
    }
    return dormant_entity(body);
  }

  /// Only for an awake body.
  [[nodiscard]] const Kinetics& kinetics(Body body) const { return awake_kinetics_[body]; }
  [[nodiscard]] const Profile& awake_profile(Body body) const { return *briefs_[body].profile; }

  [[nodiscard, gnu::always_inline]] EntityId id(Body body) const {
    if (is_awake(body)) {
      return briefs_[body].id;
    }
    return is_wall(body) ? wall(body).id : dormant_entity(body).identity->id;
  }

  [[nodiscard, gnu::always_inline]] const Profile& profile(Body body) const {
    if (is_awake(body)) {
      return awake_profile(body);
    }
    return is_wall(body) ? wall(body).profile : dormant_entity(body).profile();
  }

  /// Of an entity that exists.
  [[nodiscard]] Body body_of(EntityId id) const;

  [[nodiscard]] IdPair ids(Pair pair) const { return {id(pair.a), id(pair.b)}; }

  [[nodiscard]] bool has_lower_id(Body a, Body b) const {
    return is_awake(a) && is_awake(b) ? a < b : id(a) < id(b);
  }

  [[nodiscard]] Pair pair_of(Body a, Body b) const {
    return has_lower_id(a, b) ? Pair{a, b} : Pair{b, a};
  }

  [[nodiscard]] bool comes_before(Pair x, Pair y) const {
    return x.a != y.a ? has_lower_id(x.a, y.a) : has_lower_id(x.b, y.b);
  }

  /// Asks the processor to fetch a body's profile, for worlds in which few entities share one.
  [[gnu::always_inline]] void prefetch_profile(Body body) const {
    if (is_awake(body)) {
      const Profile& wanted = awake_profile(body);
      prefetch_line(&wanted.motion);
      prefetch_line(&wanted.measures().is_disc);
    }
  }

 protected:
  /// Both must outlive the tick.
  void number(const State& state, const Rules& rules);

  [[gnu::always_inline]] void prefetch_brief(Body body) const { prefetch_line(&briefs_[body]); }

 private:
  /// All that most ticks read of an `Identity`, in a third of the memory.
  struct Brief {
    EntityId id;
    const Profile* profile;
  };

  void write_briefs(const Table& awake);
  [[nodiscard]] EntityView dormant_entity(Body body) const;

  const State* state_ = nullptr;
  const Rules* rules_ = nullptr;
  const Identity* awake_identities_ = nullptr;
  const Kinetics* awake_kinetics_ = nullptr;
  Body first_asleep_ = 0;
  Body first_fixed_ = 0;
  Body first_wall_ = 0;

  Buffer<Brief> briefs_;
  std::weak_ptr<const Roster> briefed_roster_;
};

}  // namespace foretick::detail
