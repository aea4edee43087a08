#include "broadphase/body_index.hpp"

#include <algorithm>

#include "foretick/error.hpp"
#include "math/assert.hpp"
#include "math/sort.hpp"
#include "state/tolerance.hpp"

namespace foretick::detail {
namespace {

constexpr ClassMask all_classes = ~ClassMask{0};

void check_within_limit(bool within, std::size_t limit) {
  if (!within) {
    throw Error(ErrorCode::limit_exceeded, "max_candidates",
                "over " + std::to_string(limit) +
                    " pairs of entities are near each other; spread them out, or put those that "
                    "need not meet on layers that ignore each other");
  }
}

}  // namespace

std::uint8_t FilterClasses::add(const Filter& filter) {
  if (count_ == shared_class) {
    overflowed_ = true;
    return shared_class;
  }
  FORETICK_ASSERT(count_ < examples_.size());
  examples_[count_] = &filter;
  return count_++;
}

std::optional<FilterClasses::Names> FilterClasses::absorb(const FilterClasses& other) {
  Names names{};
  bool any_renamed = false;
  for (std::uint8_t known = 0; known < other.count_; ++known) {
    names[known] = class_of(*other.examples_[known]);
    any_renamed = any_renamed || names[known] != known;
  }
  names[shared_class] = shared_class;
  overflowed_ = overflowed_ || other.overflowed_;
  return any_renamed ? std::optional(names) : std::nullopt;
}

ClassMask FilterClasses::pairing_with(const Filter& filter) const {
  ClassMask mask = ClassMask{1} << shared_class;
  for (std::uint8_t known = 0; known < count_; ++known) {
    mask |= classes_pair(filter, *examples_[known]) ? ClassMask{1} << known : 0;
  }
  return mask;
}

ClassMatrix FilterClasses::pairing_with(const FilterClasses& other) const {
  ClassMatrix matrix{};
  for (std::uint8_t known = 0; known < count_; ++known) {
    matrix[known] = other.pairing_with(*examples_[known]);
  }
  matrix[shared_class] = all_classes;
  return matrix;
}

void IndexScratch::BlockOutput::clear() {
  classes.clear();
  any_group = false;
  folds.clear();
}

void BodyIndex::rebuild_by_blocks(std::size_t count, Vec2 origin, const Torus& torus,
                                  IndexScratch& scratch, FunctionRef<void(Block, Writer)> fill) {
  empty_ = count == 0;
  any_group_ = false;
  torus_ = torus;
  classes_.clear();
  origin_ = origin;

  scratch.boxes.resize(count);
  scratch.classes.resize(count);
  scratch.fold_items.clear();

  scratch.blocks.run(count, block_size, [&](Block block, IndexScratch::BlockOutput& output) {
    fill(block, Writer(*this, scratch, output));
  });
  finish_rebuild(scratch);
}

FloatBox BodyIndex::fold(std::uint32_t item, const Aabb& box,
                         IndexScratch::BlockOutput& output) const {
  std::optional<FloatBox> first;
  for_each_fold(torus_, box, [&](const Aabb& image) {
    if (first) {
      output.folds.push_back({round_outward(image, origin_), item});
    } else {
      first = round_outward(image, origin_);
    }
  });
  return first.value_or(empty_float_box);
}

void BodyIndex::finish_rebuild(IndexScratch& scratch) {
  const std::size_t count = scratch.boxes.size();
  std::size_t begin = 0;
  for (const IndexScratch::BlockOutput& block : scratch.blocks.outputs()) {
    // Each block named the classes as it met them.
    const std::size_t end = std::min(begin + block_size, count);
    if (const auto names = classes_.absorb(block.classes)) {
      for (std::uint8_t& name : std::span(scratch.classes).subspan(begin, end - begin)) {
        name = (*names)[name];
      }
    }
    begin = end;

    any_group_ = any_group_ || block.any_group;
    for (const IndexScratch::Fold& fold : block.folds) {
      scratch.boxes.push_back(fold.box);
      scratch.classes.push_back(std::uint8_t{scratch.classes[fold.item]});
      scratch.fold_items.push_back(fold.item);
    }
  }
  FORETICK_ASSERT(begin == count);
  grid_.rebuild({origin_, scratch.boxes, scratch.classes, scratch.fold_items}, scratch.grid);
}

void BodyIndex::find_pairs(std::size_t limit, IndexScratch& scratch,
                           Buffer<ItemPair>& pairs) const {
  const ClassMatrix pairing = classes_.pairing_with(classes_);
  check_within_limit(grid_.find_pairs(pairing, limit, scratch.grid, pairs), limit);
}

void BodyIndex::find_pairs_with(const BodyIndex& other, std::size_t limit, IndexScratch& scratch,
                                Buffer<ItemPair>& pairs) const {
  pairs.clear();
  if (empty_ || other.empty_) {
    return;
  }
  const ClassMatrix pairing = classes_.pairing_with(other.classes_);
  check_within_limit(grid_.find_pairs_with(other.grid_, pairing, limit, scratch.grid, pairs),
                     limit);
}

void BodyIndex::query(const Footprint& footprint, std::vector<std::uint32_t>& items) const {
  if (empty_) {
    return;
  }
  const ClassMask classes = classes_for(footprint);
  for_each_fold(torus_, footprint.box,
                [&](const Aabb& fold) { grid_.query(fold, classes, items); });
}

void BodyIndex::prefetch(const Footprint& footprint, GridPart part) const {
  if (!empty_) {
    grid_.prefetch(footprint.box, classes_for(footprint), part);
  }
}

ClassMask BodyIndex::classes_for(const Footprint& footprint) const {
  return footprint.filter != nullptr ? classes_.pairing_with(*footprint.filter) : all_classes;
}

Vec2 middle_of(const Table& table) {
  constexpr std::size_t samples = 5;
  if (table.size() <= samples) {
    return table.size() == 0 ? Vec2{} : table.kinetics.front().position;
  }
  const auto median = [&](double Vec2::*axis) {
    std::array<double, samples> values{};
    for (std::size_t i = 0; i < samples; ++i) {
      values[i] = table.kinetics[(2 * i + 1) * table.size() / (2 * samples)].position.*axis;
    }
    unstable_sort(values);
    return values[samples / 2];
  };
  return {median(&Vec2::x), median(&Vec2::y)};
}

Footprint standing_footprint(EntityView entity) {
  const Profile& profile = entity.profile();
  const Pose pose = pose_of(entity);
  const double slack = bounds_slack(profile.measures(), pose.position);
  return {inflated(bounds_of({&profile.whole(), pose}), slack), &profile.filter};
}

const BodyIndex& index_of(const Table& table, const Rules& rules) {
  if (table.size() == 0) {
    static const BodyIndex nothing;
    return nothing;
  }
  return table.index.get([&] {
    BodyIndex index;
    IndexScratch scratch;
    index.rebuild(table.size(), middle_of(table), rules.torus, scratch,
                  [&](std::size_t row) { return standing_footprint(table[row]); });
    return index;
  });
}

}  // namespace foretick::detail
