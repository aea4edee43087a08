#pragma once

// States an invariant of the engine, never a check of a caller's input. Debug and sanitizer builds
// test it; the others only compile it.

namespace foretick::detail {

#if defined(NDEBUG) && !defined(FORETICK_CHECK_INVARIANTS)
inline constexpr bool checks_invariants = false;
#else
inline constexpr bool checks_invariants = true;
#endif

/// Prints the broken invariant, and aborts.
[[noreturn]] void fail_assertion(const char* condition, const char* file, int line);

}  // namespace foretick::detail

#define FORETICK_ASSERT(condition)                       \
  (!::foretick::detail::checks_invariants || (condition) \
       ? void()                                          \
       : ::foretick::detail::fail_assertion(#condition, __FILE__, __LINE__))
