#pragma once

#include <cstdint>

namespace foretick::detail {

/// Holds this thread in IEEE's default mode: round to nearest, keep denormals, trap nothing.
/// A host that is linked with -ffast-math flushes denormals, which would change results.
/// Every public entry point that computes, and every parallel task, makes one.
class StandardFloatMode {
 public:
  StandardFloatMode();
  ~StandardFloatMode();

  StandardFloatMode(const StandardFloatMode&) = delete;
  StandardFloatMode& operator=(const StandardFloatMode&) = delete;

 private:
  std::uint64_t host_mode_;
};

}  // namespace foretick::detail
