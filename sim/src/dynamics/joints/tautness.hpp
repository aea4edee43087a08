#pragma once

// A taut chain or line quivers from side to side, the faster the harder it is pulled. Substeps that
// are too long for that would make it thrash. So a mechanism asks for shorter ones, and what is
// left over is damped, as in Andrews, Teichmann and Kry's use of geometric stiffness.

#include "dynamics/joints/laws.hpp"

namespace foretick::detail::mechanics {

/// How many substeps it takes to follow a linkage's quivers, swings and springs closely, judged by
/// its velocities and last tick's forces. `shock` is the speed of any blow that it is about to
/// take.
[[nodiscard]] double substeps_to_follow(Linkage& linkage, double dt, double shock);

/// The greatest speed at which a limit will be reached within the tick, for an angle at the
/// joint's size from its anchor.
[[nodiscard]] double speed_at_limits(const Linkage& linkage, double dt);

/// Sets the drags that last tick's forces call for.
void set_first_drags(Linkage& linkage, const Pace& pace);

/// Sets those that the impulses of a push call for.
void set_drags(Linkage& linkage, const Pace& pace);

/// Raises those that are far too low for the impulses of a push, and returns whether there were
/// any.
[[nodiscard]] bool raise_drags(Linkage& linkage, const Pace& pace);

}  // namespace foretick::detail::mechanics
