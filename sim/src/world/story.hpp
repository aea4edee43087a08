#pragma once

#include <span>
#include <vector>

#include "behavior/lookout.hpp"
#include "dynamics/bodies/leg.hpp"

namespace foretick::detail {

struct TrackLeg {
  EntityId id = 0;
  Leg leg{};
};

/// What happened during one tick, beyond what the state before it implies. An entity that it does
/// not mention flew freely.
struct Story {
  [[nodiscard]] std::size_t memory_bytes() const;
  void for_each_event_of_joint(JointId id, FunctionRef<void(const Event&)> visit) const;

  std::vector<Change> openings;  ///< Entities as commands and behaviours left them, in id order.
  std::vector<TrackLeg> legs;    ///< In order of id, then time.
  PairList<Event> events;        ///< In order.
  PairList<IdPair> links;        ///< Pairs that affected each other with no event or contact.
  PairList<IdPair> writes;       ///< See `GameLogic::take_writes`.
  std::vector<Read> reads;       ///< What behaviours looked at, in order of id.

  /// The joints that events name, with those events' places; sorted.
  Lazy<std::vector<std::pair<JointId, std::size_t>>> joint_events{};
};

/// One entity's way through one tick. It refers to a story and a state, and owns nothing.
class Track {
 public:
  /// `before` gives the entity as the last tick left it, and is called only if that is needed.
  Track(const Story& story, EntityId id, FunctionRef<EntityView()> before, const Rules& rules);

  /// The entity after the tick's commands; none if it then did not exist.
  [[nodiscard]] EntityView opening() const { return opening_; }

  /// Those that the story holds.
  [[nodiscard]] std::span<const TrackLeg> stored_legs() const { return stored_; }

  // All of its legs, of which there is at least one if it has an opening.
  [[nodiscard]] std::size_t leg_count() const { return stored_.size() + (starts_free_ ? 1 : 0); }
  [[nodiscard]] Leg leg(std::size_t number) const;

  /// Null if the entity is gone by then.
  [[nodiscard]] std::optional<Leg> leg_at(double fraction) const;
  [[nodiscard]] std::optional<Kinetics> kinetics_at(double fraction) const;
  [[nodiscard]] std::optional<EntityState> state_at(double fraction) const;

 private:
  const Rules* rules_;
  EntityView opening_;
  std::span<const TrackLeg> stored_;
  bool starts_free_ = false;
};

}  // namespace foretick::detail
