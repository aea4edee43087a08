// The linker sends the engine's calls to `for_each_block` through here, so the engine itself needs
// no hook. CMakeLists.txt asks for that, and gives the function's symbol.

#include "parallel_timer.hpp"

#include <ctime>
#include <utility>

#include "math/parallel.hpp"

namespace foretick::bench {
namespace {

thread_local std::chrono::nanoseconds* parallel_time = nullptr;

std::chrono::nanoseconds time_of_this_thread() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

}  // namespace

using ForEachBlock = decltype(detail::for_each_block);
ForEachBlock real_for_each_block asm("__real_" FORETICK_FOR_EACH_BLOCK);
ForEachBlock timed_for_each_block asm("__wrap_" FORETICK_FOR_EACH_BLOCK);

void timed_for_each_block(std::size_t items, std::size_t block_size,
                          detail::FunctionRef<void(detail::Block)> work) {
  if (items <= block_size || parallel_time == nullptr) {
    real_for_each_block(items, block_size, work);
    return;
  }

  auto* const total = std::exchange(parallel_time, nullptr);  // Passes within it are part of it.
  const auto start = time_of_this_thread();
  real_for_each_block(items, block_size, work);
  *total += time_of_this_thread() - start;
  parallel_time = total;
}

std::chrono::nanoseconds parallel_time_of(detail::FunctionRef<void()> work) {
  thread_local std::chrono::nanoseconds total;
  total = {};
  parallel_time = &total;
  work();
  parallel_time = nullptr;
  return total;
}

}  // namespace foretick::bench
