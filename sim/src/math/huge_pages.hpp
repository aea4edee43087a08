#pragma once

#include <cstddef>

#include "math/buffer.hpp"

namespace foretick::detail {

void advise_huge_pages(void* block, std::size_t bytes);

/// Makes room in a buffer, and asks the system to back a large one with huge pages. A large world
/// reads its arrays at random, and would otherwise spend much of its time on finding pages.
template <class T>
void reserve_for_random_access(Buffer<T>& buffer, std::size_t size) {
  constexpr std::size_t least_huge_bytes = 8U << 20U;
  const bool grows = size > buffer.capacity();
  buffer.reserve(size);
  if (grows && size * sizeof(T) >= least_huge_bytes) {
    advise_huge_pages(buffer.data(), size * sizeof(T));
  }
}

/// Unlike `resize`, copies nothing and never doubles the memory that is held. It leaves a little
/// room, since a buffer that is made anew for each small gain leaves as many holes in the heap.
template <class T>
void resize_to_overwrite(Buffer<T>& buffer, std::size_t size) {
  if (size > buffer.capacity()) {
    buffer = Buffer<T>();
    reserve_for_random_access(buffer, size + size / 16);
  }
  buffer.resize(size);
}

}  // namespace foretick::detail
