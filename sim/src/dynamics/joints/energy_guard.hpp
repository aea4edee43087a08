#pragma once

#include "dynamics/joints/linkage.hpp"

namespace foretick::detail::mechanics {

/// Sees to it that locks and limits give a mechanism no energy.
///
/// In truth they do no work. Substeps keep to that only on the whole, and not through the crack of
/// a whip. The work that they do between two moves is their impulse times the mean of their speeds
/// in those moves, which this adds up.
class EnergyGuard {
 public:
  /// Unless `counts_ends`, it leaves out the impulses before the first move and after the last.
  /// Where all of a substep's forces come before its move, those two do not cancel.
  void begin(const Linkage& linkage, bool counts_ends);

  // The links have the velocities that they move at.
  void before_move(const Linkage& linkage);
  void after_move(const Linkage& linkage);

  /// Before a substep's impulses are cleared.
  void after_substep(const Linkage& linkage);

  /// Takes what has been gained from all motion alike, except that a free mechanism keeps its
  /// momentum.
  void shed_gain(Linkage& linkage);

 private:
  struct Account {
    std::uint32_t row = 0;
    double speed = 0;    ///< In the last move.
    double impulse = 0;  ///< Since then, less what the row has now.
  };

  [[nodiscard]] double work_since_last_move(const Linkage& linkage) const;

  std::vector<Account> accounts_;
  double gain_ = 0;
  int moves_ = 0;
  bool counts_ends_ = false;
};

}  // namespace foretick::detail::mechanics
