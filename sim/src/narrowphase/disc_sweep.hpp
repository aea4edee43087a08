#pragma once

// Sweeps with closed forms: two discs of equal acceleration, and a disc against a half-plane.

#include <optional>

#include "narrowphase/sweep.hpp"

namespace foretick::detail {

/// Whether both shapes are discs, and one moves in a straight line as the other sees it.
inline bool are_coasting_discs(const Sweep& sweep) {
  return sweep.a.geometry->measures().is_disc && sweep.b.geometry->measures().is_disc &&
         sweep.a.segment.acceleration == sweep.b.segment.acceleration;
}

/// For coasting discs: when they touch while approaching.
[[nodiscard]] std::optional<Hit> disc_impact(const Sweep& sweep);

/// For coasting discs: the gap at the start.
[[nodiscard]] Gap disc_gap(const Sweep& sweep);

/// For coasting discs: when they are `depth` deep.
[[nodiscard]] std::optional<Hit> disc_sinking(const Sweep& sweep, double depth);

/// For coasting discs that get `depth` deep during the sweep: when they touch. It is at the start
/// if they are `early_depth` deep.
[[nodiscard]] std::optional<Hit> disc_entry(const Sweep& sweep, double depth, double early_depth);

/// For coasting discs: when they are only `depth` deep. It is at the start if they are less than
/// `early_depth` deep, unless they touch and are on their way to that depth, as after an entry.
[[nodiscard]] std::optional<double> disc_exit(const Sweep& sweep, double depth, double early_depth);

/// For a disc and a half-plane: when they touch while approaching. A disc that is pressed in from
/// rest hits when it has sunk by the tolerance.
[[nodiscard]] std::optional<Hit> wall_impact(const Sweep& sweep);

}  // namespace foretick::detail
