#pragma once

// Gives rules that are written in C++ to the C API, in a program that links both.

#include "foretick/behavior_registry.hpp"
#include "foretick/foretick.h"

namespace foretick {

/// Adds behaviours, such as `GameRules::registry()`, to a handle from `ft_rules_create`. They must
/// be compiled for the very release of the library, as a plug-in is.
FT_API ft_status add_to_rules(ft_rules* rules, const BehaviorRegistry& behaviors) noexcept;

}  // namespace foretick
