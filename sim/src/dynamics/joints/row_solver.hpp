#pragma once

#include "dynamics/joints/block_system.hpp"
#include "dynamics/joints/linkage.hpp"

namespace foretick::detail::mechanics {

/// Changes a linkage's impulses and velocities so that every row obeys its law.
///
/// Where its graph factors cheaply that is done *directly*: with each row on a guessed piece of its
/// law the velocities follow from one linear system, and wrong guesses are mended a few times.
/// Otherwise the rows are swept one by one, which comes only part of the way.
class RowSolver {
 public:
  void lay_out(const Linkage& linkage);

  [[nodiscard]] bool is_direct() const { return is_direct_; }

  /// To be called when a gradient, weight, grip or drag has changed.
  void invalidate() { is_factored_ = false; }

  void solve(Linkage& linkage);

 private:
  void factor(const Linkage& linkage);
  void add_to_system(const Row& row, std::uint32_t movable_count);
  void step(Linkage& linkage);

  Elimination elimination_;
  BlockSystem system_;
  std::vector<Triple> changes_;  // By link.
  bool is_direct_ = false;
  bool is_factored_ = false;
};

/// Gives a row another impulse, and its own ends the difference.
void change_impulse(Linkage& linkage, Row& row, double impulse);

}  // namespace foretick::detail::mechanics
