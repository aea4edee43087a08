#pragma once

#include <cstddef>
#include <new>

#include "math/buffer.hpp"

namespace foretick::detail {

inline constexpr std::size_t cache_line = 64;

enum class Intent { read, write };

/// Asks the processor to fetch all of a value. Always inlined, as its callers must be, since g++
/// drops calls to a function that only prefetches.
template <Intent intent = Intent::read, class T>
[[gnu::always_inline]] inline void prefetch_whole(const T& value) {
  const char* bytes = reinterpret_cast<const char*>(&value);
  for (std::size_t offset = 0; offset < sizeof(T); offset += cache_line) {
    __builtin_prefetch(bytes + offset, static_cast<int>(intent));
  }
  __builtin_prefetch(bytes + sizeof(T) - 1, static_cast<int>(intent));
}

/// Adds an element for the caller to make with `new`. One that is made elsewhere and then pushed is
/// written in small pieces and read back in large ones, which stalls the processor until all its
/// stores are done. Also fetches the place of one further on, so that those stores are quick.
template <class T>
[[gnu::always_inline]] inline void* room_at_end(Buffer<T>& buffer) {
  constexpr std::size_t lookahead = 2 + 4 * cache_line / sizeof(T);
  T& room = buffer.emplace_back();
  if (buffer.size() + lookahead <= buffer.capacity()) {
    prefetch_whole<Intent::write>((&room)[lookahead]);
  }
  return &room;
}

}  // namespace foretick::detail
