#pragma once

#include <cstdint>

#include "foretick/types.hpp"

namespace foretick {

/// Later releases may add values.
enum class EventType : std::uint8_t {
  begin,    ///< `a` and `b` came into contact. A bounce is a `begin` and an `end`.
  end,      ///< `a` and `b` parted, or one of them is gone. Every `begin` gets one.
  spawn,    ///< A command, a behaviour or a hit spawned `a`.
  destroy,  ///< `a` is gone, for `cause`. After a hit, `b` is what it met.
  edge,     ///< `a` met the bounds.
  skipped,  ///< A command for `a`, or for `joint`, could not act, for `cause`.
  custom,   ///< A behaviour of `a` reported `code` and `value`.
  broken,  ///< `joint`, between `a` and `b`, broke under a force of `value`. Files call it `break`.

  /// Over this tick, `a` and `b` passed an `impulse` of at least the `impact_threshold` of either,
  /// whether or not they already touched. It has the time and place of the strongest share of that.
  impact,
};

/// Why an entity was destroyed or a command was skipped. Later releases may add values.
enum class Cause : std::uint8_t {
  none,
  command,         ///< A `Destroy` action.
  hit,             ///< Its `on_hit` rule.
  bounds,          ///< It left bounds that destroy.
  out_of_range,    ///< It passed `max_coordinate`.
  target_missing,  ///< The command's entity or joint does not exist.
  id_taken,        ///< An entity or a joint with the new one's id exists.
  unsuitable,      ///< The change does not suit the entity, such as a chain for a dynamic one.
  lifetime,        ///< Its time ran out.
  behavior,        ///< One of its behaviours destroyed it.
  message,         ///< It was sent a `destroy` message.
};

/// Something that happened during a tick. Events come in order of (time, a, b, joint).
struct Event {
  /// A digest of tick, type, ids and rank among the events that share those. It stays the
  /// same when a rollback only moves the event within its tick. Below 2^53.
  std::uint64_t key = 0;
  EventType type = EventType::begin;
  Cause cause = Cause::none;
  bool final = false;  ///< No command can change it any more.
  std::uint32_t code = 0;

  EntityId a = 0;  ///< The lower id of a contact; but the sensor part's own if it is `sensed`.
  EntityId b = 0;  ///< The higher id of a contact; 0 if there is no second entity.

  Tick tick = 0;        ///< It happened during the step from this tick to the next,
  double fraction = 0;  ///< this far through, from 0 to 1.
  double time_ms = 0;   ///< The same time, since tick 0.

  Vec2 point{};        ///< Where it happened; zero for `end` and `skipped`.
  Vec2 normal{};       ///< For `begin`, `edge` and `impact`: from `a` to `b`, or out of the bounds.
  double impulse = 0;  ///< For those too: along the normal; 0 if nothing was pushed.
  double value = 0;    ///< For `begin`, `edge` and `impact`: how fast the two closed in.

  /// For `broken`, and for `skipped` if the command was for a joint. Then `a` may be 0: a broken
  /// joint held `b` to the world, or a skipped command lacked no entity.
  JointId joint = 0;

  std::uint64_t user_data_a = 0;  ///< Each holds even if its entity is gone by now.
  std::uint64_t user_data_b = 0;

  /// The parts of compounds that met, for `begin`, `edge` and `impact`; otherwise 0. The `end` of a
  /// sensor part names that part.
  std::uint16_t part_a = 0;
  std::uint16_t part_b = 0;
  bool sensed = false;  ///< This `begin` or `end` is a sensor part's, and not the whole pair's.

  friend bool operator==(const Event&, const Event&) = default;
};

}  // namespace foretick
