#pragma once

#include <span>
#include <vector>

#include "math/parallel.hpp"

namespace foretick::detail {

/// One output for each block of a parallel pass, with memory that is kept from pass to pass.
/// `Output` has a `clear()`.
template <class Output>
class PerBlock {
 public:
  /// Calls `work(block, output)` for each block, in parallel, with that block's output cleared.
  template <class Work>
  void run(std::size_t items, std::size_t block_size, const Work& work) {
    clear();
    run_more(items, block_size, work);
  }

  /// The same, after the outputs so far.
  template <class Work>
  void run_more(std::size_t items, std::size_t block_size, const Work& work) {
    const std::size_t first = used_;
    used_ += block_count(items, block_size);
    if (outputs_.size() < used_) {
      outputs_.resize(used_);
    }
    for_each_block(items, block_size, [&](Block block) {
      if (items <= block_size) {
        outputs_[first].clear();
        work(block, outputs_[first]);
        return;
      }
      // Work on a local, or neighbouring outputs would share cache lines between threads.
      Output output = std::move(outputs_[first + block.index]);
      output.clear();
      work(block, output);
      outputs_[first + block.index] = std::move(output);
    });
  }

  void clear() { used_ = 0; }

  /// In block order.
  [[nodiscard]] std::span<Output> outputs() { return {outputs_.data(), used_}; }
  [[nodiscard]] std::span<const Output> outputs() const { return {outputs_.data(), used_}; }

 private:
  std::vector<Output> outputs_;
  std::size_t used_ = 0;
};

template <class Vector, class Items>
void append(Vector& vector, const Items& items) {
  vector.insert(vector.end(), items.begin(), items.end());
}

}  // namespace foretick::detail
