#include "math/float_mode.hpp"

#include <gtest/gtest.h>

#include <cfenv>
#include <limits>

#if defined(__x86_64__)
#include <xmmintrin.h>
#endif

namespace foretick::detail {
namespace {

/// Whether `probe` holds before, under and after a `StandardFloatMode`.
std::string holds_around_guard(bool (*probe)()) {
  std::string answers = probe() ? "yes" : "no";
  {
    const StandardFloatMode mode;
    answers += probe() ? " yes" : " no";
  }
  return answers + (probe() ? " yes" : " no");
}

bool rounds_up() {
  const volatile double tiny = 1e-30;
  return 1 + tiny > 1;
}

TEST(StandardFloatMode, RoundsToNearestAndRestoresTheHostsRounding) {
  std::fesetround(FE_UPWARD);
  EXPECT_EQ(holds_around_guard(rounds_up), "yes no yes");
  std::fesetround(FE_TONEAREST);
}

#if defined(__x86_64__)

bool flushes_denormals() {
  const volatile double least = std::numeric_limits<double>::min();
  return least / 2 == 0;
}

TEST(StandardFloatMode, KeepsDenormalsThatTheHostFlushes) {
  _MM_SET_FLUSH_ZERO_MODE(_MM_FLUSH_ZERO_ON);
  EXPECT_EQ(holds_around_guard(flushes_denormals), "yes no yes");
  _MM_SET_FLUSH_ZERO_MODE(_MM_FLUSH_ZERO_OFF);
}

#endif

}  // namespace
}  // namespace foretick::detail
