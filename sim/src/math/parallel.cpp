#include "math/parallel.hpp"

#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>

#include <algorithm>
#include <ctime>
#include <utility>

#include "foretick/error.hpp"
#include "math/float_mode.hpp"
#include "math/stop.hpp"

namespace foretick::detail {
namespace {

thread_local ParallelTimer* running_timer = nullptr;

std::chrono::nanoseconds thread_time() {
#if defined(CLOCK_THREAD_CPUTIME_ID)
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
#else
  return std::chrono::steady_clock::now().time_since_epoch();
#endif
}

void run_in_parallel(std::size_t count, FunctionRef<void(std::size_t)> run) {
  StopPoller* const poller = current_poller;
  const auto run_task = [&](std::size_t index) {
    const StandardFloatMode mode;
    const PollerScope scope(poller);
    run(index);
  };

  // A context that was bound to the caller's would share its cancellation, by the host or by a
  // sibling task that throws, and the loop would then return with tasks not run.
  tbb::task_group_context context(tbb::task_group_context::isolated);

  // Isolation keeps a waiting thread from taking up outer work, which may need a lock or a
  // scratch area that this thread already holds.
  tbb::this_task_arena::isolate(
      [&] { tbb::parallel_for(std::size_t{0}, count, run_task, context); });
  if (context.is_group_execution_cancelled()) {
    throw Error(ErrorCode::cancelled, "", "a behaviour cancelled the engine's own task group");
  }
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

std::size_t worker_count() {
  return static_cast<std::size_t>(tbb::this_task_arena::max_concurrency());
}

std::size_t worker_index() {
  // A thread that is in no arena has a negative index, and is working alone.
  const auto index = std::max(0, tbb::this_task_arena::current_thread_index());
  return std::min(static_cast<std::size_t>(index), worker_count() - 1);
}

struct Arena::Threads {
  explicit Threads(int count) : arena(count) {}

  tbb::task_arena arena;
};

Arena::Arena(int threads) : threads_(threads > 0 ? std::make_shared<Threads>(threads) : nullptr) {}

void Arena::run(FunctionRef<void()> work) const {
  const auto run_in_standard_mode = [&] {
    const StandardFloatMode mode;
    work();
  };
  if (threads_) {
    threads_->arena.execute(run_in_standard_mode);
  } else {
    run_in_standard_mode();
  }
}

}  // namespace foretick::detail
