#pragma once

// What tests compare runs by.

#include <ostream>
#include <vector>

#include "foretick/world.hpp"
#include "workloads/checked.hpp"

namespace foretick {

inline std::ostream& operator<<(std::ostream& out, Vec2 vector) {
  return out << '[' << vector.x << ", " << vector.y << ']';
}

inline std::ostream& operator<<(std::ostream& out, const EntityState& state) {
  return out << state.id << " at " << state.position << " moving " << state.velocity;
}

inline std::ostream& operator<<(std::ostream& out, const Event& event) {
  return out << "type " << static_cast<int>(event.type) << " (" << event.a << ", " << event.b
             << ") at " << event.tick << " + " << event.fraction;
}

namespace workloads {

/// Events as a prediction gives them, which is before they are final.
inline std::vector<Event> as_predicted(std::span<const Event> events) {
  std::vector<Event> copy(events.begin(), events.end());
  for (Event& event : copy) {
    event.final = false;
  }
  return copy;
}

/// The hash after each tick, and all events.
struct Trace {
  std::vector<std::uint64_t> hashes;
  std::vector<Event> events;

  friend bool operator==(const Trace&, const Trace&) = default;
};

/// Checks the invariants of each state on the way.
inline Trace run(World& world, Tick ticks) {
  Trace trace;
  for (Tick tick = 0; tick < ticks; ++tick) {
    const std::vector<Event> events = as_predicted(checked_step(world));
    trace.events.insert(trace.events.end(), events.begin(), events.end());
    trace.hashes.push_back(world.hash());
  }
  return trace;
}

inline Trace run(World&& world, Tick ticks) { return run(world, ticks); }

inline std::vector<Event> of_type(std::vector<Event> events, EventType type) {
  std::erase_if(events, [&](const Event& event) { return event.type != type; });
  return events;
}

/// The code of the `Error` that `call` throws, if it throws one.
template <class Call>
std::optional<ErrorCode> error_of(const Call& call) {
  try {
    call();
  } catch (const Error& error) {
    return error.code();
  }
  return std::nullopt;
}

}  // namespace workloads
}  // namespace foretick
