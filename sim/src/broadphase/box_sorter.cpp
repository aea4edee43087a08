#include "broadphase/box_sorter.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <span>
#include <utility>

#include "math/assert.hpp"
#include "math/huge_pages.hpp"
#include "math/prefetch.hpp"
#include "math/radix_sort.hpp"
#include "math/sort.hpp"

namespace foretick::detail {
namespace {

/// Up to this many boxes are tested one by one, in a bucket or in a whole grid.
constexpr std::uint32_t flat_limit = 64;

/// Slots are sorted in sectors of 2^this, whose boxes fit the nearer caches. A very large grid has
/// larger ones, or the first pass would write to too many places at once.
unsigned sector_bits_for(std::size_t slots) { return slots < 400'000 ? 11 : 13; }

constexpr std::size_t block_size = max_tally_block;

void make_room(SortedBoxes& sorted, std::size_t boxes) {
  resize_to_overwrite(sorted.items, boxes + max_box_lanes);
  resize_to_overwrite(sorted.edges, 4 * sorted.items.size());

  const auto columns = sorted.columns();
  for (std::size_t lane = 0; lane < max_box_lanes; ++lane) {
    columns.set(boxes + lane, empty_float_box);
    sorted.items[boxes + lane] = 0;
  }
}

/// A cell's side for boxes up to `size` long that lie between `low` and `high`.
float cell_side(float size, float low, float high) {
  // The margin covers the rounding of `size`, and the floor keeps cell numbers within 32 bits.
  const float floor = std::max({-low * 0x1p-28F, high * 0x1p-28F, 0x1p-120F});
  return std::max(size * (1 + 0x1p-10F), floor);
}

/// Makes a flat bucket of each class.
void sort_few(const GridInput& input, SortedBoxes& sorted) {
  ClassMask classes = 0;
  for (const std::uint8_t box_class : input.classes) {
    classes |= ClassMask{1} << box_class;
  }

  const auto columns = sorted.columns();
  std::uint32_t position = 0;
  for (; classes != 0; classes &= classes - 1) {
    Bucket bucket{.begin = position,
                  .box_class = static_cast<std::uint8_t>(std::countr_zero(classes))};

    for (std::size_t i = 0; i < input.boxes.size(); ++i) {
      if (input.classes[i] == bucket.box_class) {
        const FloatBox box = input.boxes[i];
        bucket.bounds = merged(bucket.bounds, box);
        bucket.cell_width = std::max(bucket.cell_width, box.max_x - box.min_x);
        bucket.cell_height = std::max(bucket.cell_height, box.max_y - box.min_y);
        columns.set(position, box);
        sorted.items[position++] = input.item_of(i);
      }
    }

    bucket.end = position;
    sorted.buckets.push_back(bucket);
  }
  FORETICK_ASSERT(position == input.boxes.size());
}

/// The class of most of the boxes, if there is one and a sample shows it.
std::uint8_t commonest_class(std::span<const std::uint8_t> classes) {
  std::array<std::uint8_t, 9> sample{};
  for (std::size_t i = 0; i < sample.size(); ++i) {
    sample[i] = classes[i * classes.size() / sample.size()];
  }
  unstable_sort(sample);
  return sample[sample.size() / 2];
}

/// Counts one sector's boxes into its slots, and then puts them in their places from `position` on.
template <class BoxAt>
void sort_sector(Block sector, std::size_t count, const BoxAt& box_at, std::uint32_t position,
                 SortedBoxes& sorted) {
  std::uint32_t* starts = sorted.slot_starts.data();
  const auto columns = sorted.columns();
  std::uint32_t* items = sorted.items.data();

  // The places are written at random, so they are fetched while the boxes are counted.
  constexpr std::size_t per_line = cache_line / sizeof(float);
  std::fill(starts + sector.begin, starts + sector.end, 0);
  for (std::size_t first = 0; first < count; first += per_line) {
    for (const float* column : {columns.min_x, columns.min_y, columns.max_x, columns.max_y}) {
      prefetch_line<Intent::write>(column + position + first);
    }
    prefetch_line<Intent::write>(items + position + first);
    for (std::size_t i = first; i < std::min(first + per_line, count); ++i) {
      ++starts[box_at(i).slot];
    }
  }

  // Each entry becomes its slot's end, and is counted down to its start as the slot fills.
  for (std::size_t slot = sector.begin; slot < sector.end; ++slot) {
    position += starts[slot];
    starts[slot] = position;
  }

  for (std::size_t i = 0; i < count; ++i) {
    const auto& slotted = box_at(i);
    const std::uint32_t place = --starts[slotted.slot];
    columns.set(place, slotted.box);
    items[place] = slotted.item;
  }
}

}  // namespace

void BoxSorter::sort(const GridInput& input, SortedBoxes& sorted) {
  sorted.origin = input.origin;
  sorted.buckets.clear();
  make_room(sorted, input.boxes.size());

  if (input.boxes.size() <= flat_limit) {
    sort_few(input, sorted);
    return;
  }

  tally_buckets(input);
  lay_out_buckets(sorted);
  assign_slots(input, sorted);
  sort_by_slot(input, sorted);
}

void BoxSorter::tally_buckets(const GridInput& input) {
  const std::size_t count = input.boxes.size();
  const std::size_t blocks = block_count(count, block_size);
  censuses_.resize(std::max(blocks, censuses_.size()));

  const LevelScale scale(input.boxes);
  bulk_key_ = static_cast<BucketKey>(commonest_class(input.classes) * max_grid_levels +
                                     LevelScale::bulk_level);
  for_each_block(count, block_size, [&](Block block) { tally_block(input, scale, block); });

  tallies_.clear();
  for (const Census& census : std::span(censuses_).first(blocks)) {
    for (const Tally& part : census.tallies) {
      const auto sum = std::ranges::lower_bound(tallies_, part.key, {}, &Tally::key);
      if (sum != tallies_.end() && sum->key == part.key) {
        sum->add(part);
      } else if (part.count > 0) {
        tallies_.insert(sum, part);
      }
    }
  }
}

void BoxSorter::tally_block(const GridInput& input, const LevelScale& scale, Block block) {
  auto& [tallies, others, keys] = censuses_[block.index];
  const auto bulk_class = static_cast<std::uint8_t>(bulk_key_ / max_grid_levels);
  tallies.assign(1, {tally_bulk(input, block, scale, bulk_class, others), bulk_key_});

  std::array<std::uint16_t, bucket_keys> ordinal_of_key{};  // From 1; 0 is a key not met yet.
  ordinal_of_key[bulk_key_] = 1;
  keys.resize(others.size());
  for (std::size_t i = 0; i < others.size(); ++i) {
    const FloatBox& box = input.boxes[others[i]];
    const auto key =
        static_cast<BucketKey>(input.classes[others[i]] * max_grid_levels + scale.level(box));
    keys[i] = key;

    if (ordinal_of_key[key] == 0) [[unlikely]] {
      tallies.push_back({{}, key});
      ordinal_of_key[key] = static_cast<std::uint16_t>(tallies.size());
    }
    tallies[ordinal_of_key[key] - 1U].add({box, box.max_x - box.min_x, box.max_y - box.min_y, 1});
  }
}

void BoxSorter::lay_out_buckets(SortedBoxes& sorted) {
  bucket_of_key_.resize(bucket_keys);

  std::uint32_t boxes = 0;
  std::uint32_t slots = 0;
  for (const Tally& tally : tallies_) {
    bucket_of_key_[tally.key] = static_cast<std::uint16_t>(sorted.buckets.size());
    Bucket& bucket = sorted.buckets.emplace_back();
    bucket.box_class = static_cast<std::uint8_t>(tally.key / max_grid_levels);
    bucket.level = static_cast<std::uint8_t>(tally.key % max_grid_levels);

    bucket.bounds = tally.bounds;
    bucket.cell_width = cell_side(tally.width, tally.bounds.min_x, tally.bounds.max_x);
    bucket.cell_height = cell_side(tally.height, tally.bounds.min_y, tally.bounds.max_y);
    bucket.columns_per_unit = 1 / bucket.cell_width;
    bucket.rows_per_unit = 1 / bucket.cell_height;

    // An odd ring keeps boxes that are a power of two apart from crowding a few slots.
    bucket.slots = tally.count <= flat_limit ? 1 : tally.count | 1U;
    bucket.column_turn = std::numeric_limits<Bucket::Turn>::max() / bucket.slots;
    bucket.first_slot = std::exchange(slots, slots + bucket.slots);
    bucket.begin = std::exchange(boxes, boxes + tally.count);
    bucket.end = boxes;
  }

  resize_to_overwrite(sorted.slot_starts, std::size_t{slots} + 1);
  sorted.slot_starts.back() = boxes;
}

void BoxSorter::assign_slots(const GridInput& input, const SortedBoxes& sorted) {
  resize_to_overwrite(slots_, input.boxes.size());

  for_each_block(input.boxes.size(), block_size, [&](Block block) {
    const auto& [tallies, others, keys] = censuses_[block.index];
    if (tallies.front().count > 0) {
      assign_bulk_slots(input, block, sorted.buckets[bucket_of_key_[bulk_key_]], slots_);
    }
    for (std::size_t i = 0; i < others.size(); ++i) {
      const Bucket& bucket = sorted.buckets[bucket_of_key_[keys[i]]];
      const FloatBox& box = input.boxes[others[i]];
      slots_[others[i]] = bucket.slot(bucket.turn(bucket.row(box.min_y), bucket.column(box.min_x)));
    }
  });
}

// A radix sort of two digits, highest first. The second pass stays within one sector, and its
// counts are the directory of slots. Boxes move whole, so that neither pass reads at random.
void BoxSorter::sort_by_slot(const GridInput& input, SortedBoxes& sorted) {
  const std::size_t count = slots_.size();
  const std::size_t slots = sorted.slot_starts.size() - 1;
  const unsigned sector_bits = sector_bits_for(slots);
  const std::size_t sector_slots = std::size_t{1} << sector_bits;
  const std::size_t sectors = block_count(slots, sector_slots);
  const auto from_input = [input, slot_of = slots_.data()](std::size_t i) {
    return SlottedBox{input.boxes[i], input.item_of(i), slot_of[i]};
  };
  if (sectors == 1) {
    sort_sector({0, 0, slots}, count, from_input, 0, sorted);
    return;
  }

  resize_to_overwrite(cursors_, sectors * block_count(count, distribution_block));
  constexpr std::size_t lookahead = 6;
  resize_to_overwrite(by_sector_, count + lookahead);
  distribute(
      count, sectors, cursors_, [=](std::size_t i) { return from_input(i).slot >> sector_bits; },
      [=, to = by_sector_.data()](std::size_t i, std::uint32_t position) {
        prefetch_line<Intent::write>(to + position + lookahead);
        to[position] = from_input(i);
      });

  const auto sector_ends = std::span(cursors_).last(sectors);
  for_each_block(slots, sector_slots, [&](Block sector) {
    const std::uint32_t begin = sector.index == 0 ? 0 : sector_ends[sector.index - 1];
    const auto from_sector = [boxes = by_sector_.data() + begin](std::size_t i) -> auto& {
      return boxes[i];
    };
    sort_sector(sector, sector_ends[sector.index] - begin, from_sector, begin, sorted);
  });
}

}  // namespace foretick::detail
