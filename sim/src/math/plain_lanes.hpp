#pragma once

// What `packed.hpp` gives, for a compiler that has no vector types. The bits are the same.

#include <array>
#include <cmath>
#include <cstddef>
#include <functional>

namespace foretick::detail {

template <class T, std::size_t count>
struct PlainLanes {
  PlainLanes() = default;

  /// A number stands for a vector that has it in every lane.
  PlainLanes(T value) { lanes.fill(value); }

  template <class... Values>
    requires(sizeof...(Values) == count)
  PlainLanes(Values... values) : lanes{static_cast<T>(values)...} {}

  T operator[](std::size_t lane) const { return lanes[lane]; }

  friend PlainLanes operator+(PlainLanes a, PlainLanes b) { return a.with(b, std::plus{}); }
  friend PlainLanes operator-(PlainLanes a, PlainLanes b) { return a.with(b, std::minus{}); }
  friend PlainLanes operator*(PlainLanes a, PlainLanes b) { return a.with(b, std::multiplies{}); }
  friend PlainLanes operator/(PlainLanes a, PlainLanes b) { return a.with(b, std::divides{}); }

  friend PlainLanes operator-(PlainLanes a) {
    return a.with(a, [](T x, T /*same*/) { return -x; });
  }

  friend PlainLanes lane_abs(PlainLanes a) {
    return a.with(a, [](T x, T /*same*/) { return std::abs(x); });
  }

  friend PlainLanes lane_min(PlainLanes a, PlainLanes b) {
    return a.with(b, [](T x, T y) { return x < y ? x : y; });
  }

  friend PlainLanes lane_max(PlainLanes a, PlainLanes b) {
    return a.with(b, [](T x, T y) { return x > y ? x : y; });
  }

  template <class Operation>
  [[nodiscard]] PlainLanes with(PlainLanes other, Operation operation) const {
    for (std::size_t lane = 0; lane < count; ++lane) {
      other.lanes[lane] = operation(lanes[lane], other.lanes[lane]);
    }
    return other;
  }

  std::array<T, count> lanes;
};

inline PlainLanes<double, 2> swapped(PlainLanes<double, 2> vector) {
  return {vector[1], vector[0]};
}

inline PlainLanes<float, 4> narrowed(PlainLanes<double, 2> low, PlainLanes<double, 2> high) {
  return {low[0], low[1], high[0], high[1]};
}

}  // namespace foretick::detail
