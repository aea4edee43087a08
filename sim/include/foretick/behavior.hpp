#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "foretick/export.hpp"
#include "foretick/types.hpp"

namespace foretick {

struct EntitySpec;

/// An entity for the simulation to spawn, or none. Its `id` must be 0, and its position is an
/// offset from where it is spawned.
class FORETICK_API Prototype {
 public:
  Prototype() = default;
  Prototype(const EntitySpec& spec);

  /// Null if there is none.
  [[nodiscard]] const EntitySpec* get() const { return spec_.get(); }

  friend FORETICK_API bool operator==(const Prototype& first, const Prototype& second);

 private:
  std::shared_ptr<const EntitySpec> spec_;
};

/// The entity with `id` or, if that is 0, the nearest other one on `layer`.
struct Target {
  EntityId id = 0;
  std::string layer{};
  std::optional<double> range{};  ///< Anything further away is ignored.

  friend bool operator==(const Target&, const Target&) = default;
};

/// Heads for a target. Without one, it keeps its velocity.
struct Seek {
  Target target{};
  double speed = 0;
  std::optional<double> turn_rate{};  ///< Radians per second. Default: it turns at once.

  friend bool operator==(const Seek&, const Seek&) = default;
};

/// Heads away from a target. Without one, it keeps its velocity.
struct Flee {
  Target target{};
  double speed = 0;
  std::optional<double> turn_rate{};

  friend bool operator==(const Flee&, const Flee&) = default;
};

/// Visits each point in turn, then starts again or stops.
struct FollowWaypoints {
  std::vector<Vec2> points{};
  double speed = 0;
  bool loop = false;

  friend bool operator==(const FollowWaypoints&, const FollowWaypoints&) = default;
};

/// Keeps a speed, and turns at random by up to `turn_rate` radians per second.
struct Wander {
  double speed = 0;
  double turn_rate = 0;

  friend bool operator==(const Wander&, const Wander&) = default;
};

/// Gains speed along its velocity, or along its angle from rest, and turns that velocity.
struct Accelerate {
  double acceleration = 0;  ///< If negative, it slows to a stop.
  double turn_rate = 0;
  std::optional<double> max_speed{};

  friend bool operator==(const Accelerate&, const Accelerate&) = default;
};

/// Later releases may add values.
enum class Pattern {
  aimed,   ///< A fan over `arc`, about the way to `target`. Without a target it holds its fire.
  spread,  ///< A fan over `arc`, about the emitter's angle.
  ring,    ///< Evenly all round.
  spiral,  ///< A ring that turns by `turn` with each volley.
};

/// Fires a volley at once, and then at each interval.
struct Emit {
  Prototype shot{};  ///< Its position, velocity and angle turn with the way that it is fired.
  Pattern pattern = Pattern::spread;
  int count = 1;
  double speed = 0;
  double interval_ms = 1000;  ///< Rounded to whole ticks, and at least one.
  double angle = 0;           ///< Added to every heading.
  double arc = 0;             ///< From the first shot of a fan to the last.
  double turn = 0;
  Target target{};

  friend bool operator==(const Emit&, const Emit&) = default;
};

/// A function from `Options::behaviors`, and the numbers that it keeps for this entity.
struct Custom {
  std::string name{};
  std::vector<double> state{};

  friend bool operator==(const Custom&, const Custom&) = default;
};

/// Logic that runs at the start of each tick. Later releases may add alternatives.
using Behavior = std::variant<Seek, Flee, FollowWaypoints, Wander, Accelerate, Emit, Custom>;

/// Named values that behaviours read.
using Inputs = std::map<std::string, double>;

/// Later releases may add values.
enum class MessageType : std::uint8_t {
  damage,   ///< Means only what the receiver's own behaviours make of it.
  impulse,  ///< Pushes a dynamic receiver.
  destroy,  ///< Destroys the receiver.
};

struct Message {
  MessageType type = MessageType::damage;
  double amount = 0;
  Vec2 impulse{};
  EntityId sender = 0;    ///< Filled in by the engine.
  std::uint32_t tag = 0;  ///< The game's own, to tell kinds of message apart.

  friend bool operator==(const Message&, const Message&) = default;
};

/// Where an entity meets another, as it sees that.
struct Collision {
  EntityId other = 0;  ///< 0 for the bounds.
  Vec2 point{};
  Vec2 normal{};  ///< Toward the other.
  double impulse = 0;
  double speed = 0;  ///< Of a hit or an impact: how fast the two closed in.

  std::uint32_t part = 0;  ///< Of its own compound; 0 for any other shape.
  std::uint32_t other_part = 0;

  // These hold even if the other is gone by now.
  std::uint64_t other_user_data = 0;
  std::optional<std::string> other_layer{};  ///< That of `other_part`; none for the bounds.

  bool sensed = false;  ///< It is the overlap of a sensor part, its own or the other's.

  friend bool operator==(const Collision&, const Collision&) = default;
};

}  // namespace foretick
