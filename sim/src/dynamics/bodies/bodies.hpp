#pragma once

#include <span>
#include <vector>

#include "dynamics/bodies/body_table.hpp"
#include "dynamics/bodies/body_terms.hpp"
#include "dynamics/bodies/joint_graph.hpp"
#include "math/prefetch.hpp"

namespace foretick::detail {

/// One of a pair, as the tests between two see it.
struct MovingBody {
  EntityId id = 0;
  const Profile* profile = nullptr;
  Leg leg{};
};

/// From its origin to its centre of mass, as its leg starts.
inline Vec2 centre_arm(const MovingBody& body) {
  const Vec2 centroid = body.profile->measures().centroid;
  return centroid == Vec2{} ? Vec2{} : rotate(body.leg.segment.pose.rotation, centroid);
}

/// The bodies of one tick, on their first legs.
class Bodies : public BodyTable {
 public:
  static constexpr std::size_t block_size = BodyIndex::block_size;

  /// Numbers the entities. `loads` are one to an entity and in id order. All three must outlive
  /// the tick, and `launch` must follow for each block of the awake bodies.
  void begin_tick(const State& state, std::span<const Load> loads, const Rules& rules);

  /// Sets the bodies on their first legs, and writes their footprints and where the legs lead.
  void launch(Block block, BodyIndex::Writer footprints, std::span<Kinetics> next);

  /// The body on its first leg. Only some are stored, and the others are made in `spare`.
  [[nodiscard, gnu::always_inline]] const MovingBody& moving(Body body,
                                                             Spare<MovingBody>& spare) const {
    if (is_awake(body) && is_stored(body)) {
      return stored_moving(body);
    }
    make_moving(body, spare.value);
    return spare.value;
  }

  /// Of a body that `moving` has just given, before the solver has run.
  [[nodiscard, gnu::always_inline]] BodyTerms terms(Body body, const MovingBody& moving) const {
    if (is_awake(body) && (marks_[body] & in_company) != 0) {
      return notes_[body / block_size].terms[stored_numbers_[body]];
    }
    return {moving.leg, *moving.profile, rules()};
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
  template <Intent intent = Intent::read>
  [[gnu::always_inline]] void prefetch(Body body) const {
    if (!is_awake(body)) {
      return;
    }
    prefetch_brief(body);
    if (!is_stored(body)) {
      prefetch_whole(kinetics(body));
    } else {
      prefetch_whole<intent>(stored_moving(body));
    }
  }

  /// Whether its first leg, as far as is known yet, is just what `free_leg` gives, stays clear
  /// of the seam, and starts with no contact.
  [[nodiscard]] bool flies_freely(Body body) const {
    return is_awake(body) ? (marks_[body] & (at_edge | loaded | solved | in_company)) == 0
                          : !is_wall(body) && !rules().torus;
  }

  [[nodiscard]] bool has_loads() const { return !loads_.empty(); }

  /// Of a character.
  [[nodiscard]] const Poise& poise(Body body) const;

  [[nodiscard]] const JointGraph& joint_graph() const { return joint_graph_; }

  /// Whether it is dynamic, and a joint holds it. Not for a wall.
  [[nodiscard]] bool is_jointed(Body body) const {
    return is_awake(body) ? (marks_[body] & jointed) != 0 : is_jointed_sleeper(body);
  }

  /// Whether their filters and joints let two entities meet.
  [[nodiscard]] bool may_meet(Body a, Body b) const {
    return may_pair(profile(a).filter, profile(b).filter) &&
           (state().joints.empty() || !are_exempt(a, b));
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

  /// Appends the awake bodies that one more calm tick would make ready to sleep.
  void list_nearly_asleep(std::vector<Body>& found) const;

  /// Appends, in id order, the pairs of a wall and a body whose first footprint reaches it.
  void list_wall_pairs(Buffer<Pair>& pairs) const;

  /// Calls `visit` with each wall that the box reaches.
  template <class Visit>
  void for_each_wall(const Aabb& box, const Visit& visit) const {
    if (is_strictly_inside(rules().interior, box)) {
      return;
    }
    Body body = count();
    for (const Wall& side : rules().walls) {
      if (reaches(box, side)) {
        visit(body);
      }
      ++body;
    }
  }

  // Of an awake body, for the solver. Only calls for bodies of different blocks may run at once.

  void set_cohort(Body body, Cohort cohort) { stored_or_made(body).leg.cohort = cohort; }

  /// Its first leg, to be replaced.
  [[nodiscard]] Leg& leg_to_solve(Body body);

  /// Contains the footprint that an awake body was launched with, whatever the solver did since.
  [[nodiscard]] Footprint launch_footprint(Body body) const;

  /// Awake bodies whose first legs are not those that their state alone gives, in no set order.
  [[nodiscard]] std::vector<Body> driven_bodies() const;

 private:
  // Bits of `marks_`.
  static constexpr std::uint8_t at_edge = 1;
  static constexpr std::uint8_t loaded = 2;
  static constexpr std::uint8_t solved = 4;
  static constexpr std::uint8_t stored = 8;
  static constexpr std::uint8_t in_company = 16;
  static constexpr std::uint8_t not_coasting = 32;
  static constexpr std::uint8_t jointed = 64;

  /// What is known of one block of awake bodies.
  struct alignas(64) Notes {
    Buffer<MovingBody> moving_bodies;  ///< Of those that have contacts or loads, or are at an edge.
    Buffer<BodyTerms> terms;  ///< Numbered alike, and written for those that have contacts.
    std::vector<Body> at_edge;
    std::vector<Body> nearly_asleep;
    std::vector<Body> solved;
    std::vector<Pair> wall_pairs;
  };

  [[nodiscard]] bool is_stored(Body body) const { return (marks_[body] & stored) != 0; }

  [[nodiscard]] const MovingBody& stored_moving(Body body) const {
    return notes_[body / block_size].moving_bodies[stored_numbers_[body]];
  }

  // In launch.cpp.
  [[nodiscard]] Footprint launch_one(Body body, Kinetics& next);
  [[nodiscard]] Footprint launch_at_edge(Body body, MovingBody& self);
  void apply_load(MovingBody& self) const;

  [[nodiscard]] bool is_jointed_sleeper(Body body) const;

  [[nodiscard]] bool are_exempt(Body a, Body b) const {
    const bool may_be = !is_awake(a) || !is_jointed(a) || joint_graph_.may_join(a, b);
    return may_be && state().joints.exempts(id(a), id(b));
  }

  void make_moving(Body body, MovingBody& made) const;
  MovingBody& store_moving(Body body);

  MovingBody& stored_or_made(Body body) {
    return is_stored(body) ? notes_[body / block_size].moving_bodies[stored_numbers_[body]]
                           : store_moving(body);
  }

  std::span<const Load> loads_;
  JointGraph joint_graph_;
  std::vector<std::uint8_t> marks_;
  Buffer<std::uint16_t> stored_numbers_;  // In its block's notes. Unwritten unless `stored`.
  std::vector<Notes> notes_;
};

}  // namespace foretick::detail
