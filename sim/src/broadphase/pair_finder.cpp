#include "broadphase/pair_finder.hpp"

#include <algorithm>
#include <atomic>
#include <iterator>
#include <span>

#include "broadphase/search_plan.hpp"
#include "math/parallel.hpp"
#include "math/radix_sort.hpp"

namespace foretick::detail {
namespace {

/// A thread looks at the shared budget after finding this many pairs.
constexpr std::size_t pairs_per_check = 4096;

bool is_done(const Search& search) { return search.begin == search.end; }

std::uint64_t key_of(ItemPair pair) { return std::uint64_t{pair.a} << 32U | pair.b; }

constexpr std::ptrdiff_t few_pairs = 8;

/// Sorts the pairs of one item by swaps that take no branch on the items.
void sort_few_partners(std::span<ItemPair> pairs) {
  for (std::size_t sorted = 1; sorted < pairs.size(); ++sorted) {
    std::uint32_t carried = pairs[sorted].b;
    for (ItemPair& pair : pairs.first(sorted)) {
      const std::uint32_t lower = std::min(pair.b, carried);
      carried = std::max(pair.b, carried);
      pair.b = lower;
    }
    pairs[sorted].b = carried;
  }
}

/// Sorts pairs that are in order of their first items, and returns how many are distinct.
std::size_t finish_sorting(std::span<ItemPair> pairs) {
  bool any_repeat = false;
  for (auto at = pairs.begin() + 1; at < pairs.end(); ++at) {
    if (key_of(*at) > key_of(at[-1])) [[likely]] {
      continue;
    }

    const auto is_other = [a = at->a](ItemPair pair) { return pair.a != a; };
    const auto first = std::find_if(std::reverse_iterator(at), pairs.rend(), is_other).base();
    const auto last = std::find_if(at, pairs.end(), is_other);
    if (last - first <= few_pairs) {
      sort_few_partners({first, last});
    } else {
      std::sort(first, last, [](ItemPair x, ItemPair y) { return x.b < y.b; });
    }
    any_repeat = any_repeat || std::adjacent_find(first, last) != last;
    at = last - 1;
  }
  return pairs.size() - (any_repeat ? std::ranges::unique(pairs).size() : 0);
}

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
  // Most items are the first of one pair or none, so that leaves little to sort.
  radix_sort_by(pairs, spare_, [](const ItemPair& pair) { return std::uint64_t{pair.a}; });

  // Parts are cut between items, so that each can be finished alone.
  parts_.clear();
  for (std::size_t begin = 0; begin < pairs.size(); begin = parts_.back().end) {
    std::size_t end = std::min(begin + pairs_per_check, pairs.size());
    while (end < pairs.size() && pairs[end].a == pairs[end - 1].a) {
      ++end;
    }
    parts_.push_back({begin, end});
  }
  for_each_block(parts_.size(), 1, [&](Block block) {
    Part& part = parts_[block.index];
    part.end = part.begin + finish_sorting({&pairs[part.begin], part.end - part.begin});
  });

  std::size_t count = 0;
  for (const auto [begin, end] : parts_) {
    if (count != begin) {
      std::copy(pairs.data() + begin, pairs.data() + end, &pairs[count]);
    }
    count += end - begin;
  }
  pairs.resize(count);
}

}  // namespace foretick::detail
