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
  using Names = std::array<std::uint8_t, max_box_classes>;

  [[nodiscard]] std::uint8_t class_of(const Filter& filter) {
    for (std::uint8_t known = 0; known < count_; ++known) {
      if (examples_[known]->class_key == filter.class_key) {
        return known;
      }
    }
    return add(filter);
  }

  /// Adds the classes of `other`, and says what each of them is called here if any differs.
  [[nodiscard]] std::optional<Names> absorb(const FilterClasses& other);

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
  Buffer<std::uint32_t> fold_items;  ///< Of the folds, whose boxes come after all others.
  PerBlock<BlockOutput> blocks;
  GridScratch grid;
};

/// A grid of numbered bodies that knows of layers and of the seam.
class BodyIndex {
 public:
  static constexpr std::size_t block_size = 512;

  /// Takes the footprints of one block of items.
  class Writer {
   public:
    Writer(const BodyIndex& index, IndexScratch& scratch, IndexScratch::BlockOutput& output)
        : index_(index),
          output_(output),
          boxes_(scratch.boxes.data()),
          classes_(scratch.classes.data()),
          origin_(pack(index.origin_)) {}

    void store(std::uint32_t item, const Footprint& footprint) {
      store_class(item, *footprint.filter);
      boxes_[item] = needs_folding(index_.torus_, footprint.box)
                         ? index_.fold(item, footprint.box, output_)
                         : round_outward(footprint.box, index_.origin_);
    }

    /// For a box that is known to be clear of the seam, and within the range of coordinates.
    void store(std::uint32_t item, PackedVec low, PackedVec high, const Filter& filter) {
      store_class(item, filter);
      set_extents(boxes_[item], outward_extents(low - origin_, high - origin_));
    }

   private:
    void store_class(std::uint32_t item, const Filter& filter) {
      if (filter.class_key != last_key_ || last_class_ == max_box_classes) [[unlikely]] {
        last_key_ = filter.class_key;
        last_class_ = output_.classes.class_of(filter);
      }
      classes_[item] = last_class_;
      if (filter.group != 0) {
        output_.any_group = true;
      }
    }

    const BodyIndex& index_;
    IndexScratch::BlockOutput& output_;
    FloatBox* boxes_;
    std::uint8_t* classes_;
    PackedVec origin_;
    std::uint64_t last_key_ = 0;
    std::uint8_t last_class_ = max_box_classes;
  };

  /// Calls `fill` for each block of `block_size` items, in parallel, and it must store them all.
  /// Floats are at their most precise near `origin`.
  void rebuild_by_blocks(std::size_t count, Vec2 origin, const Torus& torus, IndexScratch& scratch,
                         FunctionRef<void(Block, Writer)> fill);

  /// The same, with a call to `footprint_of(item)` for each item.
  template <class FootprintOf>
  void rebuild(std::size_t count, Vec2 origin, const Torus& torus, IndexScratch& scratch,
               const FootprintOf& footprint_of) {
    rebuild_by_blocks(count, origin, torus, scratch, [&](Block block, Writer writer) {
      for (std::size_t item = block.begin; item < block.end; ++item) {
        writer.store(static_cast<std::uint32_t>(item), footprint_of(item));
      }
    });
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

  void prefetch(const Footprint& footprint, GridPart part) const;

  [[nodiscard]] const Grid& grid() const { return grid_; }

 private:
  void finish_rebuild(IndexScratch& scratch);
  [[nodiscard]] ClassMask classes_for(const Footprint& footprint) const;

  /// Returns the first of the boxes that stand for one across the seam, and notes the others.
  [[nodiscard]] FloatBox fold(std::uint32_t item, const Aabb& box,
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
