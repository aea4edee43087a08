#pragma once

// What the vector kernels work on.

#include <cstddef>

#include "dynamics/solver/constraint.hpp"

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

/// Contacts that share no movable body, one to a lane. Unused lanes are zero.
struct alignas(64) Batch {
  PerLane<std::uint32_t> slot_a;
  PerLane<std::uint32_t> slot_b;
  ContactRows<PerLane<float>> rows;

  // The impulse that changes a row's speed by one.
  PerLane<float> tangent_mass;
  std::array<PerLane<float>, 2> point_mass;
  PerLane<float> rolling_impulse;
};

/// Where a batch's contacts come from.
struct Seating {
  PerLane<std::uint32_t> contacts;  ///< The first `size` are indices into the problem's.
  std::uint8_t size;
  std::uint8_t point_count;
  bool anchored;  ///< Whether these are contacts with immovable bodies.
};

}  // namespace foretick::detail::solver
