#pragma once

#include <vector>

#include "dynamics/joints/hinge_kernels.hpp"
#include "dynamics/joints/solver_joint.hpp"
#include "math/buffer.hpp"

namespace foretick::detail::mechanics {

/// `Hinges` takes no body that has more.
inline constexpr std::uint32_t most_hinges_on_a_body = 16;

/// A body among the substeps of the contacts.
struct Seat {
  std::uint32_t slot = solver::immovable_slot;
  solver::Twist lead{};  ///< See `Jolt`.
};

/// Solves plain hinges as contacts are solved: as stiff springs, one vector of them at a time.
///
/// They are coloured so that no two of a colour share a movable body. A hinge's colour depends only
/// on the earlier ones of its mechanism, so what else is in a batch changes no bit. An instance
/// only keeps memory for reuse.
class Hinges {
 public:
  /// `seats` is by body.
  void load(const solver::Problem& problem, std::span<SolverJoint* const> joints,
            std::span<const Seat> seats, int substeps);

  /// Goes over every hinge once. Both arrays are by slot.
  void run(HingePass pass, solver::Twist* velocity, const solver::Twist* stride = nullptr);

  /// Writes the joints' stresses.
  void store(const solver::Problem& problem, int substeps);

 private:
  /// The hinges of one colour that resist turning, or those that do not.
  struct Run {
    std::uint32_t size = 0;
    std::uint32_t first_batch = 0;
  };

  void color(const solver::Problem& problem, std::span<SolverJoint* const> joints);

  template <class Visit>
  void for_each_lane(const Visit& visit);

  std::array<Run, 4 * std::size_t{most_hinges_on_a_body}> runs_{};
  std::vector<std::uint32_t> taken_colors_;  // By body.
  Buffer<std::uint8_t> run_numbers_;         // By joint.
  std::vector<SolverJoint*> seated_;         // By lane; null where it is unused.
  Buffer<HingeBatch> batches_;
  float substep_ = 0;
};

}  // namespace foretick::detail::mechanics
