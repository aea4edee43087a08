#include "math/threads.hpp"

#if !defined(__wasm__)
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>
#endif

#include <algorithm>

#include "foretick/error.hpp"
#include "math/float_mode.hpp"
#include "math/parallel.hpp"
#include "math/stop.hpp"

namespace foretick::detail {

#if defined(__wasm__)

void run_in_parallel(std::size_t count, FunctionRef<void(std::size_t)> run) {
  for (std::size_t index = 0; index < count; ++index) {
    run(index);
  }
}

std::size_t worker_count() { return 1; }
std::size_t worker_index() { return 0; }

Arena::Arena(int /*threads*/) {}

void Arena::run(FunctionRef<void()> work) const { work(); }

#else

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

#endif

}  // namespace foretick::detail
