#pragma once

#include <vector>

#include "broadphase/box_set.hpp"
#include "dynamics/impacts/event_queue.hpp"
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

/// For an `IndexMap`.
inline std::uint64_t key_of(Pair pair) { return std::uint64_t{pair.a} << 32U | pair.b; }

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
    std::size_t pushes = 0;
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

  /// Each as a `begin`: the impacts after which a pair still touches, or that it must report.
  std::vector<PairEvent> pushes;

  std::size_t visits = 0;  ///< Of pairs, to look for what they lead to.
};

/// Plays out one island's events in order of time, then of ids. It takes every body outside the
/// island to stay on its first leg, and makes a member of each that an event reaches.
/// An instance only keeps memory for reuse.
class Island {
 public:
  /// Asked when a body is about to become a member. If it says no, the run stops there.
  using Admit = FunctionRef<bool(Body)>;

  void run(const SolvedTick& tick, std::span<const Seed* const> seeds, Admit admit,
           IslandOutput& output);

 private:
  struct Member {
    Body body = 0;
    MovingBody moving{};
    ImpactCount count{};
    std::size_t island_leg = no_index;
    std::uint32_t box = no_index;  ///< The last of its own in `leg_boxes_`.
    bool has_respawned = false;
  };

  struct PairState {
    Pair pair{};
    bool touched_at_first = false;
    Relation relation{};
    std::uint32_t changes = 0;
  };

  /// One body's part in the impact that is being played.
  struct Role {
    Body body;
    std::uint32_t member;   ///< `no_index` if nothing can change it, and it is then in `copy`.
    std::uint32_t carrier;  ///< Its meeting with something that it cannot push, or `no_index`.
    bool restarts;
    bool is_stopped;  ///< One of its meetings had no bounce.
    bool has_lost;    ///< One had a bounce that lost energy.
    bool ploughs;     ///< It `ploughs_through` all that it meets.
    MovingBody copy;
  };

  /// One pair's part in it.
  struct Meeting {
    Pair pair{};
    Encounter encounter{};
    std::uint32_t a = 0;  ///< Of their roles.
    std::uint32_t b = 0;
    Relation before{};
    bool is_deadly = false;
    std::size_t first_tie = 0;  ///< Its other manifolds, in `ties_`.
    std::size_t last_tie = 0;
    std::size_t first_manifold = 0;  ///< In `impact_`.
  };

  // The queue, and who is in the island.
  void expect(const Seed& seed);
  [[nodiscard]] bool play_queue(Admit admit);
  void sum_up(const Member& self);
  [[nodiscard]] EventQueue::Versions versions_of(Pair pair) const;
  [[nodiscard]] bool enlist(Body body, Admit admit);
  [[nodiscard]] Member* member(Body body);
  [[nodiscard]] const MovingBody& moving(Body body, Spare<MovingBody>& spare) const;
  [[nodiscard]] Relation relation(Pair pair) const;
  void set_relation(Pair pair, Relation changed);

  // New legs, and what they lead to. A leg from `next_leg` is changed in place, and then started.
  [[nodiscard]] Leg& next_leg(Body body, double time, LegKind kind);
  void start_leg(Member& self);
  void add_leg(Member& self, const Footprint& footprint);
  void index_leg(Member& self, Footprint footprint);
  void look_ahead(Body body, std::span<const Body> except = {});
  void look_around(const Member& self, const Footprint& footprint, std::span<const Body> except);
  void look_ahead_of_pair(Pair pair);

  // The events, in island_events.cpp. `play` returns false if a body was not admitted.
  [[nodiscard]] bool play(const Seed& seed, Admit admit);
  void depart(Body body, double time);
  void mirror(Pair pair, const Encounter& encounter);
  void cross(Pair pair, const Encounter& encounter);
  [[nodiscard]] bool stop_if_spent(Body body, double time);
  [[nodiscard]] Event begin_of(Pair pair, const MovingBody& a, const Manifold& manifold,
                               double time, double impulse, double approach) const;
  void report(const Event& event) { new (room_at_end(output_->events)) Event(event); }
  void report_end(Pair pair, double time);
  void apply_hit_rules(Pair pair, const Encounter& encounter);
  void respawn(Body body, double time, const Area& region);
  void destroy(Body body, double time, Cause cause, EntityId by);
  [[nodiscard]] double fraction(double time) const { return time / bodies_->rules().dt; }

  // Impacts, in island_impacts.cpp.
  [[nodiscard]] bool collide(const Seed& first, Admit admit);
  [[nodiscard]] std::uint32_t role_of(Body body);
  void add_meeting(const Seed& seed);
  [[nodiscard]] bool joins_impact(const Seed& seed) const;
  [[nodiscard]] bool gather_meetings(double until, Admit admit);
  void assign_roles();
  [[nodiscard]] bool is_lively(const Meeting& meeting) const;
  void strike(double time);
  void report_impact(const Meeting& meeting, double time);
  void end_role(const Role& role, double time);
  void hold(const Role& role, double time);

  [[nodiscard]] MovingBody& moving_in(Role& role) {
    return role.member == no_index ? role.copy : members_[role.member].moving;
  }

  const SolvedTick* tick_ = nullptr;
  const Bodies* bodies_ = nullptr;
  IslandOutput* output_ = nullptr;

  IndexMap member_numbers_;
  Buffer<Member> members_;
  IndexMap pair_numbers_;
  std::vector<PairState> pairs_;
  EventQueue queue_;

  BoxSet leg_boxes_;
  std::vector<Body> leg_bodies_;
  std::vector<Body> found_;

  Buffer<Role> roles_;
  Buffer<Meeting> meetings_;
  std::vector<const Seed*> due_;
  std::vector<Manifold> ties_;
  std::vector<Manifold> found_ties_;
  std::vector<Body> restarted_;
  Impact impact_;
};

}  // namespace foretick::detail
