#pragma once

#include <span>
#include <vector>

#include "dynamics/bodies/leg.hpp"
#include "math/prefetch.hpp"

namespace foretick::detail {

/// A body's number for one tick: the awake rows, then the asleep, the static, and the walls.
using Body = std::uint32_t;

/// Two bodies, the one with the lower id first.
using Pair = ItemPair;

/// One of a pair, as the tests between two see it.
struct MovingBody {
  EntityId id = 0;
  const Profile* profile = nullptr;
  Leg leg{};
};

/// The entities of one tick. The stages read every entity through this, and know of no others,
/// which is what lets a timeline run them on a few entities alone.
class Bodies {
 public:
  static constexpr std::size_t block_size = BodyIndex::block_size;

  /// Sets each awake entity on its first leg, writes where that leads to `next`, and rebuilds the
  /// grid. `state` and `loads`, which are one to an entity and in id order, must outlive the tick.
  void launch(const State& state, std::span<const Load> loads, const Rules& rules,
              std::span<Kinetics> next);

  [[nodiscard]] const Rules& rules() const { return *rules_; }
  [[nodiscard]] const State& state() const { return *state_; }

  [[nodiscard]] Body awake_count() const { return first_asleep_; }
  [[nodiscard]] Body count() const { return first_wall_; }  ///< Without the walls.
  [[nodiscard]] bool is_awake(Body body) const { return body < first_asleep_; }
  [[nodiscard]] bool is_wall(Body body) const { return body >= first_wall_; }

  /// Not for a wall.
  [[nodiscard, gnu::always_inline]] EntityView entity(Body body) const {
    if (is_awake(body)) {
      return {awake_identities_ + body, awake_kinetics_ + body};
    }
    return dormant_entity(body);
  }

  /// Only for an awake body.
  [[nodiscard]] const Kinetics& kinetics(Body body) const { return awake_kinetics_[body]; }

  [[nodiscard, gnu::always_inline]] EntityId id(Body body) const {
    if (is_awake(body)) {
      return briefs_[body].id;
    }
    return is_wall(body) ? rules_->walls[body - first_wall_].id : dormant_entity(body).identity->id;
  }

  [[nodiscard, gnu::always_inline]] const Profile& profile(Body body) const {
    if (is_awake(body)) {
      return *briefs_[body].profile;
    }
    return is_wall(body) ? rules_->walls[body - first_wall_].profile
                         : dormant_entity(body).profile();
  }

  [[nodiscard]] IdPair ids(Pair pair) const { return {id(pair.a), id(pair.b)}; }

  [[nodiscard]] bool has_lower_id(Body a, Body b) const {
    return is_awake(a) && is_awake(b) ? a < b : id(a) < id(b);
  }

  [[nodiscard]] Pair pair_of(Body a, Body b) const {
    return has_lower_id(a, b) ? Pair{a, b} : Pair{b, a};
  }

  /// The body on its first leg. Only some are stored, and the others are made in `spare`.
  [[nodiscard, gnu::always_inline]] const MovingBody& moving(Body body,
                                                             Spare<MovingBody>& spare) const {
    if (is_awake(body) && is_stored(body)) {
      return stored_moving(body);
    }
    make_moving(body, spare.value);
    return spare.value;
  }

  void copy_moving(Body body, MovingBody& copy) const {
    if (is_awake(body) && is_stored(body)) {
      copy = stored_moving(body);
    } else {
      make_moving(body, copy);
    }
  }

  [[nodiscard]] Leg first_leg(Body body) const {
    Spare<MovingBody> spare;
    return moving(body, spare).leg;
  }

  /// Asks the processor to fetch what `moving` will read.
  [[gnu::always_inline]] void prefetch(Body body) const {
    if (!is_awake(body)) {
      return;
    }
    __builtin_prefetch(&briefs_[body]);
    if (!is_stored(body)) {
      prefetch_whole(awake_kinetics_[body]);
    } else {
      prefetch_whole(stored_moving(body));
    }
  }

  /// The second step of that, for worlds in which few entities share a profile.
  [[gnu::always_inline]] void prefetch_profile(Body body) const {
    if (is_awake(body)) {
      const Profile& wanted = *briefs_[body].profile;
      __builtin_prefetch(&wanted.motion);
      __builtin_prefetch(&wanted.measures().is_disc);
    }
  }

  /// Whether its first leg, as far as is known yet, is just what `free_leg` gives, stays clear
  /// of the seam, and starts from no rest.
  [[nodiscard]] bool flies_freely(Body body) const {
    return is_awake(body) ? (marks_[body] & (at_edge | loaded | solved | resting)) == 0
                          : !is_wall(body) && !rules_->torus;
  }

  /// Whether its first leg is a `Coast`.
  [[nodiscard]] bool coasts(Body body) const { return is_awake(body) && marks_[body] == 0; }

  /// Whether anything in this tick might start a new leg for it. If not, any island may read it.
  [[nodiscard]] bool can_change(Body body) const {
    return !is_wall(body) && (!profile(body).is_independent() ||
                              (is_awake(body) && (marks_[body] & (at_edge | solved)) != 0));
  }

  /// Those of one block of awake bodies whose first footprints reach the bounds or the end of the
  /// coordinate range.
  [[nodiscard]] std::span<const Body> edge_bodies(Block block) const {
    return notes_[block.index].at_edge;
  }

  /// Awake bodies that one more calm tick would make ready to sleep.
  [[nodiscard]] std::span<const Body> sleepy_candidates() const { return sleepy_candidates_; }

  /// An awake body's first leg, for the solver to replace. Only calls for bodies of different
  /// blocks may run at once.
  [[nodiscard]] Leg& leg_to_solve(Body body);

  /// Awake bodies whose first legs are not those that their state alone gives, in no set order.
  [[nodiscard]] std::vector<Body> driven_bodies() const;

  /// Every pair whose first footprints meet and whose filters agree, once, in id order.
  /// Returns how many are of two entities; the others are with walls.
  std::size_t list_candidates(std::size_t limit, Buffer<Pair>& pairs);

  /// Appends at least the bodies and walls whose first footprints meet this one.
  void query(const Footprint& footprint, std::vector<Body>& found) const;

  // The grid of a small world stays in the nearer caches, and these two then do nothing.

  /// Work that is done in order of this reads the grid in order.
  [[nodiscard]] std::uint16_t district_of(Vec2 point) const {
    return is_large() ? index_.grid().district_of(point) : 0;
  }

  /// Asks the processor to fetch what a `query` near the two bodies will read.
  void prefetch_around(Pair pair, GridPart part) const;

  /// The first footprints of the awake bodies.
  [[nodiscard]] BodyIndex& index() { return index_; }

 private:
  // Bits of `marks_`.
  static constexpr std::uint8_t at_edge = 1;
  static constexpr std::uint8_t loaded = 2;
  static constexpr std::uint8_t solved = 4;
  static constexpr std::uint8_t stored = 8;
  static constexpr std::uint8_t resting = 16;
  static constexpr std::uint8_t not_coasting = 32;

  /// All that most ticks read of an `Identity`, in a third of the memory.
  struct Brief {
    EntityId id;
    const Profile* profile;
  };

  /// What is known of one block of awake bodies.
  struct alignas(64) Notes {
    Buffer<MovingBody> moving_bodies;  ///< Of those that rest, bear loads or are at an edge.
    std::vector<Body> at_edge;
    std::vector<Body> nearly_asleep;
    std::vector<Body> solved;
    std::vector<Pair> wall_pairs;
  };

  [[nodiscard]] bool is_stored(Body body) const { return (marks_[body] & stored) != 0; }

  [[nodiscard]] const MovingBody& stored_moving(Body body) const {
    return notes_[body / block_size].moving_bodies[stored_numbers_[body]];
  }

  [[nodiscard]] bool is_large() const { return awake_count() >= 16'384; }

  void write_briefs(const Table& awake);
  void launch_block(Block block, BodyIndex::Writer writer, std::span<Kinetics> next);
  [[nodiscard]] Footprint launch_one(Body body, Kinetics& next);
  [[nodiscard]] Footprint launch_at_edge(Body body, MovingBody& self);
  [[nodiscard]] EntityView dormant_entity(Body body) const;
  void apply_load(MovingBody& self) const;
  void make_moving(Body body, MovingBody& made) const;
  MovingBody& store_moving(Body body);
  void append_dormant_pairs(const Table& table, Body first, std::size_t limit);

  template <class Visit>
  void for_each_wall(const Aabb& box, const Visit& visit) const;

  const State* state_ = nullptr;
  const Rules* rules_ = nullptr;
  std::span<const Load> loads_;
  const Identity* awake_identities_ = nullptr;
  const Kinetics* awake_kinetics_ = nullptr;
  const BodyIndex* asleep_index_ = nullptr;
  const BodyIndex* fixed_index_ = nullptr;
  Body first_asleep_ = 0;
  Body first_fixed_ = 0;
  Body first_wall_ = 0;

  Buffer<Brief> briefs_;
  std::weak_ptr<const Roster> briefed_roster_;
  std::vector<std::uint8_t> marks_;
  Buffer<std::uint16_t> stored_numbers_;  // In its block's notes. Unwritten unless `stored`.
  std::vector<Notes> notes_;
  std::vector<Body> sleepy_candidates_;

  BodyIndex index_;
  IndexScratch scratch_;
  Buffer<Pair> found_pairs_;
  Buffer<Pair> other_pairs_;
};

}  // namespace foretick::detail
