#pragma once

#include "dynamics/contacts/encounter.hpp"

namespace foretick::detail {

/// Something that legs say will happen, unless an earlier event changes them.
struct Seed {
  enum class Kind : std::uint8_t {
    encounter,  ///< Of the pair.
    departure,  ///< Of `pair.a`, from the domain.
  };

  Pair pair{};
  Kind kind = Kind::encounter;
  std::array<bool, 2> can_change{true, true};  ///< Of `pair.a` and `pair.b`; see `Bodies`.
  std::uint16_t district = 0;                  ///< Of the grid, in a large world.
  Encounter encounter{};
};

inline Seed departure_seed(Body body, double time) {
  return {.pair = {body, body}, .kind = Seed::Kind::departure, .encounter = {.time = time}};
}

}  // namespace foretick::detail
