#pragma once

// The engine's only door to oneTBB, which keeps its headers out of every other file.

#include <cstddef>
#include <memory>
#include <optional>

#include "math/function_ref.hpp"

namespace foretick::detail {

/// One of the equal slices that a range of items is cut into.
struct Block {
  std::size_t index = 0;
  std::size_t begin = 0;
  std::size_t end = 0;
};

constexpr std::size_t block_count(std::size_t items, std::size_t block_size) {
  return (items + block_size - 1) / block_size;
}

/// Calls `work` for each block of [0, items), in parallel. The cut does not depend on the number
/// of threads, so outputs that are kept per block and joined in order are the same on any.
/// A single block runs inline. It runs every block or throws, whatever becomes of the task group
/// that it is called in, and calls `poll_stop` before each.
void for_each_block(std::size_t items, std::size_t block_size, FunctionRef<void(Block)> work);

/// The most threads that may run the blocks of a call made from here.
[[nodiscard]] std::size_t worker_count();

/// Below `worker_count()`, and different for blocks of one call that run at the same time.
[[nodiscard]] std::size_t worker_index();

/// Where a world's work runs. Copies share the threads.
class Arena {
 public:
  /// With 0 threads, work stays in the caller's own arena.
  explicit Arena(int threads = 0);

  /// Runs `work` there, in the standard floating-point mode, and passes on what it throws.
  void run(FunctionRef<void()> work) const;

  /// The same for work that has a result.
  template <class Work>
  auto compute(const Work& work) const {
    std::optional<decltype(work())> result;
    run([&] { result.emplace(work()); });
    return std::move(*result);
  }

 private:
  struct Threads;
  std::shared_ptr<Threads> threads_;
};

}  // namespace foretick::detail
