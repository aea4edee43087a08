#include "math/parallel.hpp"

#include <algorithm>
#include <ctime>
#include <utility>

#include "math/stop.hpp"
#include "math/threads.hpp"

namespace foretick::detail {
namespace {

thread_local ParallelTimer* running_timer = nullptr;

std::chrono::nanoseconds thread_time() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

void run_blocks(std::size_t items, std::size_t block_size, FunctionRef<void(Block)> work) {
  const std::size_t blocks = block_count(items, block_size);
  const auto run_block = [&](std::size_t index) {
    poll_stop();
    work({index, index * block_size, std::min(items, (index + 1) * block_size)});
  };

  if (worker_count() == 1) {
    for (std::size_t index = 0; index < blocks; ++index) {
      run_block(index);
    }
  } else {
    run_in_parallel(blocks, run_block);
  }
}

}  // namespace

void for_each_block(std::size_t items, std::size_t block_size, FunctionRef<void(Block)> work) {
  if (items == 0) {
    return;
  }
  if (items <= block_size) {  // As for nearly every pass of a repair, so it is kept short.
    poll_stop();
    work({0, 0, items});
  } else if (running_timer != nullptr) {
    running_timer->time([&] { run_blocks(items, block_size, work); });
  } else {
    run_blocks(items, block_size, work);
  }
}

ParallelTimer::ParallelTimer() : outer_(std::exchange(running_timer, this)) {}
ParallelTimer::~ParallelTimer() { running_timer = outer_; }

void ParallelTimer::time(FunctionRef<void()> pass) {
  running_timer = nullptr;  // Passes within this one are part of it.
  const auto start = thread_time();
  pass();
  elapsed_ += thread_time() - start;
  running_timer = this;
}

}  // namespace foretick::detail
