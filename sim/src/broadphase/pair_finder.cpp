#include "broadphase/pair_finder.hpp"

#include <algorithm>
#include <atomic>
#include <numeric>

#include "broadphase/search_plan.hpp"
#include "math/parallel.hpp"
#include "math/radix_sort.hpp"

namespace foretick::detail {
namespace {

/// A thread looks at the shared budget after finding this many pairs.
constexpr std::size_t pairs_per_check = 4096;

bool is_done(const Search& search) { return search.begin == search.end; }

}  // namespace

bool PairFinder::find_within(const SortedBoxes& boxes, const ClassMatrix& pairing,
                             std::size_t limit, Buffer<ItemPair>& pairs) {
  plan_within(boxes, pairing, searches_);
  return run(limit, pairs);
}

bool PairFinder::find_between(const SortedBoxes& first, const SortedBoxes& second,
                              const ClassMatrix& pairing, std::size_t limit,
                              Buffer<ItemPair>& pairs) {
  plan_between(first, second, pairing, searches_);
  return run(limit, pairs);
}

bool PairFinder::run(std::size_t limit, Buffer<ItemPair>& pairs) {
  pairs.clear();

  std::size_t seekers = 0;
  for (const Search& search : searches_) {
    seekers += search.end - search.begin;
  }

  // Repeats do not count against the limit. So searches pause once they have found too many
  // pairs, and go on if enough of those turn out to be repeats.
  while (!searches_.empty()) {
    const std::size_t budget = std::max({limit - pairs.size(), limit / 4, pairs_per_check});
    if (seekers <= seekers_per_search) {
      search_inline(budget, pairs);
    } else {
      search_in_parallel(budget, pairs);
    }
    std::erase_if(searches_, is_done);

    sort_and_drop_repeats(pairs);
    if (pairs.size() > limit) {
      // Nothing should go on holding the memory of a list that was too long.
      *this = {};
      pairs = Buffer<ItemPair>();
      return false;
    }
  }
  return true;
}

void PairFinder::search_inline(std::size_t budget, Buffer<ItemPair>& pairs) {
  const std::size_t before = pairs.size();
  for (Search& search : searches_) {
    while (!is_done(search) && pairs.size() - before <= budget) {
      scan_for_pairs(search, pairs_per_check, pairs);
    }
  }
}

void PairFinder::search_in_parallel(std::size_t budget, Buffer<ItemPair>& pairs) {
  finds_.resize(std::max(finds_.size(), worker_count()));
  for (Finds& finds : finds_) {
    finds.pairs.clear();
  }

  std::atomic<std::size_t> found = 0;
  for_each_block(searches_.size(), 1, [&](Block block) {
    Search& search = searches_[block.index];
    Buffer<ItemPair>& own = finds_[worker_index()].pairs;
    while (!is_done(search) && found.load(std::memory_order_relaxed) <= budget) {
      const std::size_t before = own.size();
      scan_for_pairs(search, pairs_per_check, own);
      found.fetch_add(own.size() - before, std::memory_order_relaxed);
    }
  });

  // Which thread found what is left to chance, but the sort that follows undoes that.
  std::size_t position = pairs.size();
  pairs.resize(position + found);
  for (const Finds& finds : finds_) {
    for_each_block(finds.pairs.size(), distribution_block, [&](Block block) {
      std::copy_n(&finds.pairs[block.begin], block.end - block.begin,
                  &pairs[position + block.begin]);
    });
    position += finds.pairs.size();
  }
}

void PairFinder::sort_and_drop_repeats(Buffer<ItemPair>& pairs) {
  radix_sort_by(pairs, spare_,
                [](const ItemPair& pair) { return (std::uint64_t{pair.a} << 32U) | pair.b; });

  if (pairs.size() <= distribution_block) {
    pairs.erase(std::unique(pairs.begin(), pairs.end()), pairs.end());
    return;
  }

  const auto is_new = [&](std::size_t i) { return i == 0 || pairs[i] != pairs[i - 1]; };
  block_starts_.assign(block_count(pairs.size(), distribution_block) + 1, 0);
  for_each_block(pairs.size(), distribution_block, [&](Block block) {
    std::size_t count = 0;
    for (std::size_t i = block.begin; i < block.end; ++i) {
      count += is_new(i) ? 1U : 0U;
    }
    block_starts_[block.index + 1] = count;
  });

  std::partial_sum(block_starts_.begin(), block_starts_.end(), block_starts_.begin());
  if (block_starts_.back() == pairs.size()) {
    return;
  }

  spare_.resize(block_starts_.back());
  for_each_block(pairs.size(), distribution_block, [&](Block block) {
    std::size_t position = block_starts_[block.index];
    for (std::size_t i = block.begin; i < block.end; ++i) {
      if (is_new(i)) {
        spare_[position++] = pairs[i];
      }
    }
  });
  pairs.swap(spare_);
}

}  // namespace foretick::detail
