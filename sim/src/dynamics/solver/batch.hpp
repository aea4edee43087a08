#pragma once

// What the vector kernels work on. Three choices keep single precision enough:
// - A body's velocity is its change since the tick began, so common motion costs no digits.
// - An impulse is multiplied by the sum of its contact's inverse masses, which makes it a speed.
// - A distance is divided by the length of a substep, which makes it a speed too.

#include <array>
#include <cstddef>
#include <cstdint>

namespace foretick::detail::solver {

inline constexpr std::size_t batch_width = 8;

template <class T>
using PerLane = std::array<T, batch_width>;

/// The slot that all immovable bodies and unused lanes share. It stays zero.
inline constexpr std::uint32_t immovable_slot = 0;
inline constexpr std::uint32_t first_movable_slot = 1;

/// A body's linear and angular velocity, sized for one vector load.
struct alignas(16) Twist {
  float x;
  float y;
  float spin;
  float pressure;  ///< Turns positive when a contact pushes the body, and stays so.
};

/// A constraint on the relative speed of two bodies at a point, in one direction.
struct Row {
  PerLane<float> lever_a;  ///< The arm crossed with the direction.
  PerLane<float> lever_b;
  PerLane<float> start_speed;  ///< As the tick began.
  PerLane<float> mass;         ///< The impulse that changes the speed by one.
  PerLane<float> impulse;      ///< In the current substep.
};

struct NormalRow : Row {
  PerLane<float> separation;
};

/// Contacts that share no movable body, one to a lane. Unused lanes are zero.
struct alignas(32) Batch {
  std::uint32_t point_count;
  bool anchored;  ///< Whether these are contacts with immovable bodies.

  alignas(32) PerLane<std::uint32_t> slot_a;
  PerLane<std::uint32_t> slot_b;
  PerLane<float> normal_x;
  PerLane<float> normal_y;
  PerLane<float> inverse_mass_a;
  PerLane<float> inverse_mass_b;
  PerLane<float> inverse_inertia_a;
  PerLane<float> inverse_inertia_b;

  PerLane<float> parting_speed;
  PerLane<float> friction;
  PerLane<float> total_impulse;
  PerLane<float> start_spin;  ///< Of `b` relative to `a`, as the tick began.
  PerLane<float> rolling_impulse;

  /// A manifold's points lie along its tangent, so one row serves for the friction at both.
  Row tangent;
  std::array<NormalRow, 2> points;
};

}  // namespace foretick::detail::solver
