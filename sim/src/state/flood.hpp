#pragma once

// A step counts its entities, contacts and joints exactly when it ends. These checks stop a flood
// on the way there, before it fills the memory. Each throws Error{limit_exceeded}.

#include <cstddef>

#include "foretick/settings.hpp"

namespace foretick::detail {

/// `births` are those of behaviours so far, in a world that had `living` entities before them.
void check_births(std::size_t births, std::size_t living, const Limits& limits);

/// `count` is of the joints that behaviours have asked for so far.
void check_joinings(std::size_t count, const Limits& limits);

/// `count` is of the manifolds, or the encounters, that the tick has found so far.
void check_meetings(std::size_t count, const Limits& limits);

}  // namespace foretick::detail
