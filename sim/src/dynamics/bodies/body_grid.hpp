#pragma once

#include "dynamics/bodies/bodies.hpp"

namespace foretick::detail {

/// A body that the solver took out of the footprint that it was launched with.
struct Escape {
  Body body = 0;
  Footprint footprint{};
};

/// Where the bodies of one tick go on their first legs: a grid of the awake ones, beside those
/// that the dormant tables keep.
class BodyGrid {
 public:
  /// Launches the awake bodies, which writes to `next`. They must outlive the tick.
  void rebuild(Bodies& bodies, std::span<Kinetics> next);

  /// Every pair whose first footprints meet and whose filters agree, once, in id order.
  /// Returns how many are of two entities; the others are with walls.
  std::size_t list_candidates(std::size_t limit, Buffer<Pair>& pairs);

  /// Those of the candidates in which one body is asleep.
  void list_sleeper_pairs(std::size_t limit, Buffer<Pair>& pairs);

  /// Adds the new footprints of bodies, and lists the pairs that they make, in no set order and
  /// some perhaps twice. Most of those were candidates already, and `keep` sorts them out.
  void add_escapes(std::span<const std::vector<Escape>> escapes, std::size_t limit,
                   FunctionRef<bool(Pair)> keep, Buffer<Pair>& pairs);

  [[nodiscard]] std::span<const Escape> escapes() const { return escapes_; }

  /// Appends at least the bodies and walls whose first footprints meet this one.
  void query(const Footprint& footprint, std::vector<Body>& found) const;

  // The grid of a small world stays in the nearer caches, and these two then do nothing.

  /// Work that is done in order of this reads the grid in order.
  [[nodiscard]] std::uint16_t district_of(Vec2 point) const {
    return is_large() ? index_.grid().district_of(point) : 0;
  }

  /// Asks the processor to fetch what a `query` near the two bodies will read.
  void prefetch_around(Pair pair, GridPart part) const;

  /// The first footprints of the awake bodies.
  [[nodiscard]] BodyIndex& index() { return index_; }

 private:
  [[nodiscard]] bool is_large() const { return bodies_->awake_count() >= 16'384; }

  void append_dormant_pairs(const Table& table, Body first, std::size_t limit, Buffer<Pair>& pairs);

  const Bodies* bodies_ = nullptr;
  const BodyIndex* asleep_index_ = nullptr;
  const BodyIndex* fixed_index_ = nullptr;

  BodyIndex index_;
  IndexScratch scratch_;
  std::vector<Escape> escapes_;
  BodyIndex escape_index_;
  PerBlock<Buffer<Pair>> escape_pairs_;
  Buffer<Pair> found_pairs_;
  Buffer<Pair> other_pairs_;
};

}  // namespace foretick::detail
