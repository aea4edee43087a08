#pragma once

#include <map>
#include <set>
#include <span>
#include <vector>

#include "behavior/actor.hpp"
#include "math/per_block.hpp"

namespace foretick::detail {

/// The two stages of a tick that run the game's own rules, one before anything moves and one after.
class GameLogic {
 public:
  /// Gives each entity that acts its turn, in parallel, and then makes what they did part of the
  /// draft. Forces, and the ways that characters walk, go to `loads`.
  void run_behaviors(const Stage& stage, Draft& draft, std::vector<Load>& loads);

  /// Ends lifetimes, begins the contacts that characters walked into, spawns what hits call for,
  /// and leaves news of contacts, and messages, for the next tick.
  /// `start` is the state that `run_behaviors` led to. Returns the events that this causes.
  [[nodiscard]] std::span<const Event> conclude(const State& start, std::span<const Event> events,
                                                const Rules& rules, Draft& next);

  /// In order. In each pair, `a` spawned `b`, sent it a message, pushed it with a blast, or acted
  /// on the joint whose key it is.
  [[nodiscard]] std::vector<IdPair> take_writes();
  [[nodiscard]] std::vector<Read> take_reads() const;

  /// The `Draft::joint_links` of the tick's opening, the `Deeds::links`, then characters with the
  /// obstacles that they met and were not yet in contact with.
  [[nodiscard]] std::span<const IdPair> links() const { return links_; }

 private:
  void add_child(EntityId parent, Entity child, Draft& draft,
                 FunctionRef<void(const Event&)> report);
  void give_shoves(const Rules& rules, Draft& draft);
  void act_on_joints(const Rules& rules, Draft& draft);
  void end_lifetimes(const State& start, Draft& next);
  void begin_bump(const State& start, const Bump& bump, const Rules& rules, Draft& next);
  void react_to_hit(const State& start, const Event& event, EntityId id, const Rules& rules,
                    Draft& next);
  void deliver_news(const State& start, std::span<const Event> events, const Draft& next);
  void deliver_letters(Draft& next);

  PerBlock<Deeds> deeds_;
  std::vector<IdPair> writes_;
  std::vector<IdPair> links_;
  std::set<IdPair> bumped_;
  std::vector<Event> last_events_;
  IndexMap spawners_;
  std::vector<std::int64_t> spawn_counts_;
  std::map<EntityId, LogicState> new_states_;
};

}  // namespace foretick::detail
