#include "math/parallel.hpp"

#include <algorithm>

#include "math/stop.hpp"
#include "math/threads.hpp"

namespace foretick::detail {
namespace {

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
  } else {
    run_blocks(items, block_size, work);
  }
}

}  // namespace foretick::detail
