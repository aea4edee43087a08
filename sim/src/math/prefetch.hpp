#pragma once

#include <cstddef>
#include <new>

#include "math/buffer.hpp"
#include "math/compiler.hpp"

#if !FORETICK_GNU_EXTENSIONS
#include <xmmintrin.h>
#endif

namespace foretick::detail {

inline constexpr std::size_t cache_line = 64;

enum class Intent { read, write };

/// Asks the processor to fetch a cache line. Always inlined, as its callers must be, since g++
/// drops calls to a function that only prefetches.
template <Intent intent = Intent::read>
[[gnu::always_inline]] inline void prefetch_line(const void* address) {
#if FORETICK_GNU_EXTENSIONS
  __builtin_prefetch(address, static_cast<int>(intent));
#else
  _mm_prefetch(static_cast<const char*>(address), _MM_HINT_T0);
#endif
}

/// Gives an effect to a function that only prefetches and is too long to be always inlined.
[[gnu::always_inline]] inline void keep_calls() {
#if FORETICK_GNU_EXTENSIONS
  asm volatile("");
#endif
}

/// Asks the processor to fetch all of a value.
template <Intent intent = Intent::read, class T>
[[gnu::always_inline]] inline void prefetch_whole(const T& value) {
  const char* bytes = reinterpret_cast<const char*>(&value);
  for (std::size_t offset = 0; offset < sizeof(T); offset += cache_line) {
    prefetch_line<intent>(bytes + offset);
  }
  prefetch_line<intent>(bytes + sizeof(T) - 1);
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
