#pragma once

// What `parallel.hpp` is built on: oneTBB, or the one thread that WebAssembly has.

#include <cstddef>

#include "math/function_ref.hpp"

namespace foretick::detail {

/// Calls `run` for each index below `count`, on up to `worker_count()` threads, or throws.
void run_in_parallel(std::size_t count, FunctionRef<void(std::size_t)> run);

}  // namespace foretick::detail
