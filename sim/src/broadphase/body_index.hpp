#pragma once

#include <vector>

#include "broadphase/grid.hpp"
#include "math/per_block.hpp"
#include "math/torus.hpp"
#include "state/rules.hpp"
#include "state/table.hpp"

namespace foretick::detail {

/// Where a body is, and what it pairs with. The filter must outlive any index that holds it.
struct Footprint {
  Aabb box{};
  const Filter* filter = nullptr;
};

/// Gives each class of filters one of the grid's classes. The last is shared by all that do not
/// fit, and pairs with everything.
class FilterClasses {
 public:
  [[nodiscard]] std::uint8_t class_of(const Filter& filter) {
    for (std::uint8_t known = 0; known < count_; ++known) {
      if (examples_[known]->class_key == filter.class_key) {
        return known;
      }
    }
    return add(filter);
  }

  /// Adds the classes of `other`, and says what each of them is called here.
  [[nodiscard]] std::array<std::uint8_t, max_box_classes> absorb(const FilterClasses& other);

  [[nodiscard]] ClassMask pairing_with(const Filter& filter) const;
  [[nodiscard]] ClassMatrix pairing_with(const FilterClasses& other) const;
  [[nodiscard]] bool overflowed() const { return overflowed_; }

  void clear() {
    count_ = 0;
    overflowed_ = false;
  }

 private:
  static constexpr std::uint8_t shared_class = max_box_classes - 1;

  std::uint8_t add(const Filter& filter);

  std::uint8_t count_ = 0;
  bool overflowed_ = false;
  std::array<const Filter*, shared_class> examples_{};
};

/// Memory that indexes borrow while they build and pair.
struct IndexScratch {
  struct Fold {
    FloatBox box;
    std::uint32_t item;
  };

  struct BlockOutput {
    void clear();

    FilterClasses classes;
    bool any_group = false;
    std::vector<Fold> folds;  ///< The second and later boxes of bodies that lie across a seam.
  };

  Buffer<FloatBox> boxes;
  Buffer<std::uint8_t> classes;
  Buffer<std::uint32_t> items;
  PerBlock<BlockOutput> blocks;
  GridScratch grid;
};

/// A grid of numbered bodies that knows of layers and of the seam.
class BodyIndex {
 public:
  static constexpr std::size_t block_size = 2048;

  /// Calls `footprint_of(item)` once for each item, in parallel blocks of `block_size`.
  /// Floats are at their most precise near `origin`.
  template <class FootprintOf>
  void rebuild(std::size_t count, Vec2 origin, const Torus& torus, IndexScratch& scratch,
               const FootprintOf& footprint_of) {
    begin_rebuild(count, origin, torus, scratch);
    scratch.blocks.run(count, block_size, [&](Block block, IndexScratch::BlockOutput& output) {
      store_block(block, footprint_of, scratch, output);
    });
    finish_rebuild(scratch);
  }

  /// Whether what it finds still needs `may_pair`, since the classes do not tell the whole story.
  [[nodiscard]] bool needs_filtering() const { return any_group_ || classes_.overflowed(); }

  // As for `Grid`, but these throw Error{limit_exceeded} past `limit`.

  void find_pairs(std::size_t limit, IndexScratch& scratch, Buffer<ItemPair>& pairs) const;
  void find_pairs_with(const BodyIndex& other, std::size_t limit, IndexScratch& scratch,
                       Buffer<ItemPair>& pairs) const;

  /// Appends the items whose boxes meet this one, some perhaps twice. With a filter, only those
  /// whose class pairs with it.
  void query(const Footprint& footprint, std::vector<std::uint32_t>& items) const;

  [[nodiscard]] const Grid& grid() const { return grid_; }

 private:
  void begin_rebuild(std::size_t count, Vec2 origin, const Torus& torus, IndexScratch& scratch);
  void finish_rebuild(IndexScratch& scratch);

  /// Flattened, so that what `footprint_of` builds on the way stays in registers.
  template <class FootprintOf>
  [[gnu::flatten]] void store_block(Block block, const FootprintOf& footprint_of,
                                    IndexScratch& scratch,
                                    IndexScratch::BlockOutput& output) const {
    for (std::size_t item = block.begin; item < block.end; ++item) {
      store(static_cast<std::uint32_t>(item), footprint_of(item), scratch, output);
    }
  }

  void store(std::uint32_t item, const Footprint& footprint, IndexScratch& scratch,
             IndexScratch::BlockOutput& output) const {
    scratch.items[item] = item;
    scratch.classes[item] = output.classes.class_of(*footprint.filter);
    output.any_group = output.any_group || footprint.filter->group != 0;

    if (needs_folding(torus_, footprint.box)) {
      store_folds(item, footprint.box, scratch, output);
    } else {
      scratch.boxes[item] = round_outward(footprint.box, origin_);
    }
  }

  void store_folds(std::uint32_t item, Aabb box, IndexScratch& scratch,
                   IndexScratch::BlockOutput& output) const;

  bool empty_ = true;
  bool any_group_ = false;
  Torus torus_;
  FilterClasses classes_;
  Vec2 origin_;
  Grid grid_;
};

/// A point amid most of the table's entities, whatever a few outliers do.
[[nodiscard]] Vec2 middle_of(const Table& table);

[[nodiscard]] Footprint standing_footprint(EntityView entity);

/// The index of a table's entities where they stand, by row. It is built once for each table.
[[nodiscard]] const BodyIndex& index_of(const Table& table, const Rules& rules);

}  // namespace foretick::detail
