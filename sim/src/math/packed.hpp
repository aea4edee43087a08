#pragma once

// Short vectors of the compiler's own, for loops over structs, where Highway has no columns to
// load. Every CPU that the engine supports has them, and each lane rounds as plain arithmetic does.

#include <bit>
#include <cstdint>
#include <cstring>

#include "foretick/types.hpp"
#include "math/compiler.hpp"

#if !FORETICK_GNU_EXTENSIONS
#include "math/plain_lanes.hpp"
#endif

namespace foretick::detail {

#if FORETICK_GNU_EXTENSIONS

/// A `Vec2` in one register.
using PackedVec [[gnu::vector_size(16)]] = double;
using PackedFloats [[gnu::vector_size(16)]] = float;

inline PackedVec swapped(PackedVec vector) { return __builtin_shufflevector(vector, vector, 1, 0); }

template <class Packed>
Packed lane_min(Packed a, Packed b) {
  return a < b ? a : b;
}

template <class Packed>
Packed lane_max(Packed a, Packed b) {
  return a > b ? a : b;
}

inline PackedVec lane_abs(PackedVec vector) {
  using Bits [[gnu::vector_size(16)]] = std::uint64_t;
  return std::bit_cast<PackedVec>(std::bit_cast<Bits>(vector) & (~std::uint64_t{0} >> 1U));
}

/// The lanes of `low` and then of `high`, each rounded to the nearest float.
inline PackedFloats narrowed(PackedVec low, PackedVec high) {
  return __builtin_convertvector(__builtin_shufflevector(low, high, 0, 1, 2, 3), PackedFloats);
}

#else

using PackedVec = PlainLanes<double, 2>;
using PackedFloats = PlainLanes<float, 4>;

#endif

inline PackedVec pack(const Vec2& vector) { return std::bit_cast<PackedVec>(vector); }
inline PackedVec both(double value) { return PackedVec{value, value}; }
inline Vec2 unpack(PackedVec vector) { return {vector[0], vector[1]}; }

/// One store, where an assignment would be compiled to several.
template <class Packed, class Struct>
void unpack(Packed packed, Struct& place) {
  static_assert(sizeof(Packed) == sizeof(Struct));
  std::memcpy(static_cast<void*>(&place), &packed, sizeof(packed));
}

inline double lane_sum(PackedVec vector) { return vector[0] + vector[1]; }

}  // namespace foretick::detail
