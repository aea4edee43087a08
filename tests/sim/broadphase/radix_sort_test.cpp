#include "math/radix_sort.hpp"

#include <gtest/gtest.h>
#include <oneapi/tbb/global_control.h>

#include <algorithm>
#include <random>

namespace foretick::detail {
namespace {

/// Random keys that differ only in the bits of `varying`.
Buffer<SortEntry> random_entries(std::uint32_t count, std::uint64_t varying) {
  std::mt19937_64 random(count);
  const std::uint64_t fixed = random() & ~varying;

  Buffer<SortEntry> entries;
  for (std::uint32_t item = 0; item < count; ++item) {
    entries.push_back({fixed | (random() & varying), item});
  }
  return entries;
}

TEST(RadixSort, MatchesAStableSortOnAnyNumberOfThreads) {
  const tbb::global_control real_threads(tbb::global_control::max_allowed_parallelism, 8);
  Buffer<SortEntry> spare;

  for (const std::uint32_t count : {0U, 1U, 48U, 49U, 1000U, 8193U, 30'000U}) {
    for (const std::uint64_t varying : {0x0ULL, 0x7ULL, 0x8000'0F00'0001'0001ULL, ~0ULL}) {
      Buffer<SortEntry> expected = random_entries(count, varying);
      std::ranges::stable_sort(expected, {}, &SortEntry::key);

      for (const int threads : {1, 2, 8}) {
        Buffer<SortEntry> entries = random_entries(count, varying);
        Arena(threads).run([&] { radix_sort(entries, spare); });
        EXPECT_TRUE(std::ranges::equal(entries, expected, {}, &SortEntry::item, &SortEntry::item))
            << count << " entries, " << threads << " threads, bits " << std::hex << varying;
      }
    }
  }
}

}  // namespace
}  // namespace foretick::detail
