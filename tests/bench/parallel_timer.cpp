// The linker sends the engine's calls to `for_each_block` through here, so the engine itself needs
// no hook. CMakeLists.txt asks for that, and gives the function's symbol.

#include "parallel_timer.hpp"

#include "math/parallel.hpp"
#include "race.hpp"

namespace foretick::bench {
namespace {

thread_local bool is_timing = false;
thread_local double parallel_ms = 0;

}  // namespace

using ForEachBlock = decltype(detail::for_each_block);
ForEachBlock real_for_each_block asm("__real_" FORETICK_FOR_EACH_BLOCK);
ForEachBlock timed_for_each_block asm("__wrap_" FORETICK_FOR_EACH_BLOCK);

void timed_for_each_block(std::size_t items, std::size_t block_size,
                          detail::FunctionRef<void(detail::Block)> work) {
  if (items <= block_size || !is_timing) {
    real_for_each_block(items, block_size, work);
    return;
  }

  is_timing = false;  // Passes within this one are part of it.
  parallel_ms += time_once([&] { real_for_each_block(items, block_size, work); }, Clock::thread);
  is_timing = true;
}

double parallel_time_of(const std::function<void()>& work) {
  parallel_ms = 0;
  is_timing = true;
  work();
  is_timing = false;
  return parallel_ms;
}

}  // namespace foretick::bench
