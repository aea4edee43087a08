#pragma once

#include "behavior/character/surroundings.hpp"

namespace foretick::detail::walking {

/// Moves the character out of what it is inside, by a small share of its thickness at most and
/// never into anything else, and restores its skin. False if it is still on its way out.
[[nodiscard]] bool escape(Surroundings& around, Place& place);

}  // namespace foretick::detail::walking
