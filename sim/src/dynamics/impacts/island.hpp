#pragma once

#include <vector>

#include "broadphase/box_set.hpp"
#include "dynamics/impacts/impact.hpp"
#include "dynamics/impacts/sweeps.hpp"

namespace foretick::detail {

/// A leg that the grid does not know of.
struct IslandLeg {
  Body body = 0;
  MovingBody moving{};
  Aabb box{};
  double end = 0;  ///< When the body's next leg starts, or the leg's own `until`.
  std::uint32_t back =
      0;  ///< How far back in the list the body's previous island leg is, if it has one.
  bool is_last = true;
};

inline const IslandLeg* previous_of(const IslandLeg* island_leg) {
  return island_leg->back == 0 ? nullptr : island_leg - island_leg->back;
}

/// A pair that ends the tick otherwise than it began it.
struct PairChange {
  EntityId a = 0;
  EntityId b = 0;
  Pair pair{};
  bool touching = false;
};

/// A body that left its first leg, as other islands must see it.
struct PathProxy {
  Footprint
      footprint{};  ///< Of all its island legs. One box for each body keeps a crowd's pairs few.
  std::size_t last_leg = 0;
};

/// What becomes of such a body.
struct Ending {
  Kinetics kinetics{};  ///< Only if it is awake.
  Body body = 0;
  bool is_gone = false;
};

/// What runs of islands produced. Each run appends, and then closes its part with a `Run`.
struct IslandOutput {
  /// Where one run's parts of the lists end.
  struct Run {
    std::uint32_t island = 0;
    std::uint32_t round = 0;
    std::size_t island_legs = 0;
    std::size_t endings = 0;
    std::size_t events = 0;
    std::size_t changes = 0;
    std::size_t links = 0;
  };

  void clear();
  void reserve_for(std::size_t islands);
  void close_run(std::uint32_t island, std::uint32_t round);

  Buffer<Run> runs;

  /// The members that an island did not start with, as (body, island).
  std::vector<ItemPair> claims;

  Buffer<PathProxy> proxies;
  Buffer<Ending> endings;  ///< One for each proxy.

  Buffer<IslandLeg> island_legs;  ///< Each body's in time order.
  Buffer<Event> events;
  std::vector<PairChange> changes;
  std::vector<IdPair> links;  ///< Pairs that affected each other with no event to show for it.
};

/// Plays out one island's events in order of time, then of ids. It takes every body outside the
/// island to stay on its first leg, and makes a member of each that an event reaches.
/// An instance only keeps memory for reuse.
class Island {
 public:
  /// Asked when a body is about to become a member. If it says no, the run stops there.
  using Admit = FunctionRef<bool(Body)>;

  void run(const Bodies& bodies, const Narrowphase& narrowphase, std::span<const Seed* const> seeds,
           Admit admit, IslandOutput& output);

 private:
  struct Member {
    Body body = 0;
    MovingBody moving{};
    std::uint32_t legs = 0;  ///< How many it has started since its first.
    std::size_t island_leg = no_index;
    bool has_respawned = false;
  };

  struct PairState {
    Pair pair{};
    bool touched_at_first = false;
    Relation relation{};
    std::uint32_t changes = 0;
  };

  /// A seed that holds only while its bodies and their relation are as they were.
  struct Pending {
    Seed seed{};
    std::array<std::uint32_t, 3> versions{};
  };

  struct QueueEntry {
    double time = 0;
    IdPair ids{};
    std::uint32_t pending = 0;

    /// The reverse of the order of events, as a heap wants.
    bool operator<(const QueueEntry& other) const {
      return time != other.time ? time > other.time : ids > other.ids;
    }
  };

  // The queue, and who is in the island.
  void expect(const Seed& seed);
  [[nodiscard]] bool play_queue(Admit admit);
  void sum_up(const Member& self);
  [[nodiscard]] std::array<std::uint32_t, 3> versions_of(Pair pair) const;
  [[nodiscard]] bool enlist(Body body, Admit admit);
  [[nodiscard]] Member* member(Body body);
  [[nodiscard]] const MovingBody& moving(Body body, Spare<MovingBody>& spare) const;
  [[nodiscard]] MovingBody& moving_to_change(Body body, Spare<MovingBody>& spare);
  [[nodiscard]] Relation relation(Pair pair) const;
  void set_relation(Pair pair, Relation changed);

  // New legs, and what they lead to. A leg from `next_leg` is changed in place, and then started.
  [[nodiscard]] Leg& next_leg(Body body, double time, LegKind kind);
  void start_leg(Body body);
  void add_leg(Member& self, const Footprint& footprint);
  void look_ahead(Body body, Body except = no_index);
  void look_around(const Member& self, const Footprint& footprint, Body except);
  void look_ahead_of_pair(Pair pair);

  // The events, in island_events.cpp.
  void play(const Seed& seed);
  void depart(Body body, double time);
  void mirror(Pair pair, const Encounter& encounter);
  void cross(Pair pair, const MovingBody& a, const Encounter& encounter);
  void collide(Pair pair, const Encounter& encounter, MovingBody& a, MovingBody& b);
  [[nodiscard]] Impact push_apart(MovingBody& a, MovingBody& b, const Encounter& encounter,
                                  bool may_bounce) const;
  void report_impact(Pair pair, Relation before, const MovingBody& a, const MovingBody& b,
                     const Encounter& encounter, const Impact& impact);
  [[nodiscard]] bool stop_if_spent(Body body, double time);
  void report_begin(Pair pair, const MovingBody& a, const Encounter& encounter, double impulse);
  void report_end(Pair pair, double time);
  void apply_hit_rules(Pair pair, double time);
  void respawn(Body body, double time, const Area& region);
  void destroy(Body body, double time, Cause cause, EntityId by);
  [[nodiscard]] double fraction(double time) const { return time / bodies_->rules().dt; }

  const Bodies* bodies_ = nullptr;
  const Narrowphase* narrowphase_ = nullptr;
  IslandOutput* output_ = nullptr;

  IndexMap member_numbers_;
  Buffer<Member> members_;
  IndexMap pair_numbers_;
  std::vector<PairState> pairs_;
  Buffer<Pending> pending_;
  std::vector<std::uint32_t> free_pending_;
  Buffer<QueueEntry> queue_;

  BoxSet leg_boxes_;
  std::vector<Body> leg_bodies_;
  std::vector<Body> found_;
};

}  // namespace foretick::detail
