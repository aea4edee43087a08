#pragma once

#include <limits>
#include <string_view>
#include <vector>

#include "foretick/entity.hpp"

namespace foretick::detail {

/// What a character carries from tick to tick.
struct Gait {
  double walk = 0;
  double jump = 0;  ///< With `drop`, what was asked for this tick.
  bool drop = false;

  // See `Stride`.
  bool grounded = false;
  EntityId ground = 0;
  bool dropping = false;
  double steering = 0;

  bool jumps_in_air = false;  ///< The jump needs no ground.
  bool is_commanded = false;  ///< A command asked for the jump or drop, and is told if it fails.
  double skid = 0;            ///< The level speed that a blow adds to its walk, until it is lost.
  std::vector<EntityId> waded{};  ///< In order: the jammed bodies that it is walking through.
};

/// The alarm of a behaviour that sleeps until something happens.
inline constexpr Tick no_alarm = std::numeric_limits<Tick>::max();

/// What became of an entity's contacts in the last tick, each list in order of time.
struct ContactNews {
  [[nodiscard]] bool empty() const { return hits.empty() && impacts.empty() && ends.empty(); }

  std::vector<Collision> hits{};
  std::vector<Collision> impacts{};
  std::vector<Collision> ends{};
};

/// The state of an entity's game logic. Times are absolute, so it does not change while it waits.
struct LogicState {
  Tick expires = 0;  ///< The first tick at which the entity is gone; 0 for never.
  Tick since = 0;    ///< When its behaviours started.
  std::vector<std::vector<double>> states{};  ///< One for each behaviour.
  Inputs inputs{};
  std::vector<Message> inbox{};
  ContactNews news{};  ///< Kept only for custom behaviours.
  Gait gait{};

  /// For each behaviour, the tick that it sleeps until, or 0. Empty if none sleeps.
  std::vector<Tick> alarms{};

  std::uint64_t digest = 0;  ///< Of the rest, once it is shared.
};

/// Whether the last tick left it anything that wakes its behaviours.
[[nodiscard]] inline bool has_news(const LogicState& logic) {
  return !logic.inbox.empty() || !logic.news.empty();
}

/// The tick that all of its behaviours sleep until, or 0 if one is awake.
[[nodiscard]] Tick first_alarm(const LogicState& logic);

/// `LogicState::expires`, for a lifetime that starts at `tick`.
[[nodiscard]] Tick expiry_of(std::optional<double> lifetime_ms, Tick tick, int tick_rate);

[[nodiscard]] LogicState first_logic_state(const EntitySpec& spec, Tick tick, int tick_rate);
void start_behaviors(LogicState& logic, const std::vector<Behavior>& behaviors, Tick tick);
[[nodiscard]] std::uint64_t digest_of_logic(const LogicState& logic);

/// Whether every number is one that the engine could have put there.
[[nodiscard]] bool is_in_range(const LogicState& logic);

// A spec's inputs, walking speed and custom behaviours' states are its logic state's fields.

void describe_logic(const LogicState& logic, EntitySpec& spec);
void copy_logic_fields(const EntitySpec& from, EntitySpec& to);

// Each check throws Error{invalid_argument}.

void check_logic_fields(const EntitySpec& spec);
void check_inputs(std::string_view field, const Inputs& inputs);
void check_state(std::string_view field, const std::vector<double>& state);

}  // namespace foretick::detail
