#pragma once

// Goes in front of each source of a game's rules, so that those of a server's plug-in compile in.

#include "foretick/plugin.hpp"

/// engine.cpp calls it if it is there.
#undef FORETICK_PLUGIN
#define FORETICK_PLUGIN(rules)                                                     \
  extern "C" void foretick_plugin(foretick::GameRules& into) { into = (rules)(); } \
  static_assert(FORETICK_MATH_IS_EXACT, "rules must not be compiled with -ffast-math")
