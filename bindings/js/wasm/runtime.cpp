// The little that the C library needs of a system: memory and a clock.

#include <algorithm>
#include <cmath>
#include <ctime>
#include <limits>

#include "additions.h"
#include "imports.hpp"

namespace {

std::size_t memory_limit = std::numeric_limits<std::size_t>::max();

}  // namespace

void ft_js_limit_memory(std::size_t bytes) { memory_limit = bytes; }

extern "C" {

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming): the linker's names.

int __real_emscripten_resize_heap(std::size_t size);

/// Grows by more than is asked, since each growth may copy the whole memory.
int __wrap_emscripten_resize_heap(std::size_t size) {
  const std::size_t ample = std::min(size + size / 4, memory_limit);
  return size <= memory_limit &&
         (__real_emscripten_resize_heap(ample) != 0 || __real_emscripten_resize_heap(size) != 0);
}

// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

/// In place of WASI's, whose 64-bit argument would be garbage for JavaScript in every step.
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
int clock_gettime(clockid_t /*clock*/, timespec* time) {
  const double seconds = foretick::js::now() / 1000;
  time->tv_sec = static_cast<time_t>(seconds);
  time->tv_nsec = static_cast<long>((seconds - std::floor(seconds)) * 1e9);
  return 0;
}

}  // extern "C"
