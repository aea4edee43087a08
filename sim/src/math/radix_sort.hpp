#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

#include "math/buffer.hpp"
#include "math/huge_pages.hpp"
#include "math/parallel.hpp"

namespace foretick::detail {

struct SortEntry {
  std::uint64_t key;
  std::uint32_t item;
};

/// Sorts by key, and keeps equal keys in order. `spare` is working space, and may trade its memory
/// with `entries`.
void radix_sort(Buffer<SortEntry>& entries, Buffer<SortEntry>& spare);

/// The elements that one task of `distribute` moves.
inline constexpr std::size_t distribution_block = 4096;

/// One stable, parallel pass of a counting sort: calls `place(i, position)` for each i below
/// `count`, with positions in the order of `bin_of(i)`, which is below `bins`.
///
/// `cursors` has `bins` elements for each `distribution_block`. Afterwards, its last `bins`
/// elements say where each bin ends.
template <class BinOf, class Place>
void distribute(std::size_t count, std::size_t bins, std::span<std::uint32_t> cursors, BinOf bin_of,
                Place place) {
  for_each_block(count, distribution_block, [&](Block block) {
    std::uint32_t* sizes = &cursors[block.index * bins];
    std::fill_n(sizes, bins, 0);
    const BinOf bin_at = bin_of;  // Copies are known not to change, so they stay in registers.
    for (std::size_t i = block.begin; i < block.end; ++i) {
      ++sizes[bin_at(i)];
    }
  });

  std::uint32_t position = 0;
  for (std::size_t bin = 0; bin < bins; ++bin) {
    for (std::size_t at = bin; at < cursors.size(); at += bins) {
      position += std::exchange(cursors[at], position);
    }
  }

  for_each_block(count, distribution_block, [&](Block block) {
    std::uint32_t* next = &cursors[block.index * bins];
    const BinOf bin_at = bin_of;
    const Place put = place;
    for (std::size_t i = block.begin; i < block.end; ++i) {
      put(i, next[bin_at(i)]++);
    }
  });
}

namespace radix {

inline constexpr std::size_t insertion_limit = 48;
inline constexpr int max_digit_bits = 10;

template <class T, class KeyOf>
void insertion_sort(Buffer<T>& values, const KeyOf& key_of) {
  for (std::size_t i = 1; i < values.size(); ++i) {
    const T value = values[i];
    std::size_t hole = i;
    for (; hole > 0 && key_of(value) < key_of(values[hole - 1]); --hole) {
      values[hole] = values[hole - 1];
    }
    values[hole] = value;
  }
}

/// The bits in which any two keys differ.
template <class T, class KeyOf>
std::uint64_t varying_bits(const Buffer<T>& values, const KeyOf& key_of) {
  const std::uint64_t first = key_of(values.front());
  std::atomic<std::uint64_t> varying = 0;
  for_each_block(values.size(), distribution_block, [&](Block block) {
    std::uint64_t bits = 0;
    for (std::size_t i = block.begin; i < block.end; ++i) {
      bits |= key_of(values[i]) ^ first;
    }
    varying.fetch_or(bits, std::memory_order_relaxed);
  });
  return varying;
}

}  // namespace radix

/// `radix_sort` for under 2^32 values of any plain type, by the 64 bits of `key_of(value)`.
template <class T, class KeyOf>
void radix_sort_by(Buffer<T>& values, Buffer<T>& spare, const KeyOf& key_of) {
  const std::size_t count = values.size();
  if (count <= radix::insertion_limit) {
    radix::insertion_sort(values, key_of);
    return;
  }

  // A pass also visits every bin, so few values get narrow digits.
  const int digit_bits =
      std::min(radix::max_digit_bits, 63 - std::countl_zero(std::uint64_t{count}));
  const std::uint64_t digit_mask = (std::uint64_t{1} << digit_bits) - 1;
  const std::size_t blocks = block_count(count, distribution_block);

  std::array<std::uint32_t, std::size_t{1} << radix::max_digit_bits> one_block;
  Buffer<std::uint32_t> many_blocks(blocks > 1 ? blocks * one_block.size() : 0);
  std::uint32_t* cursors = blocks > 1 ? many_blocks.data() : one_block.data();

  resize_to_overwrite(spare, count);
  for (std::uint64_t unsorted = radix::varying_bits(values, key_of); unsorted != 0;) {
    const int shift = std::countr_zero(unsorted);
    const std::uint64_t mask = (unsorted >> shift) & digit_mask;
    const auto bins = static_cast<std::size_t>(mask + 1);
    const T* from = values.data();
    T* to = spare.data();

    distribute(
        count, bins, {cursors, blocks * bins},
        [=](std::size_t i) { return static_cast<std::size_t>((key_of(from[i]) >> shift) & mask); },
        [=](std::size_t i, std::uint32_t position) { to[position] = from[i]; });

    values.swap(spare);
    unsorted &= ~(mask << shift);
  }
}

}  // namespace foretick::detail
