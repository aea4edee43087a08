#pragma once

#include "dynamics/joints/energy_guard.hpp"
#include "dynamics/joints/laws.hpp"
#include "dynamics/joints/row_solver.hpp"

namespace foretick::detail::mechanics {

/// Takes a linkage through a tick, in double precision.
///
/// A substep is `push`, `move` and `relax`, which is the RATTLE scheme. The first finds impulses,
/// along the gradients as they are, after which the move ends with every joint met. The last only
/// makes velocities agree with the joints. So a body that is led round a curve keeps its speed.
/// Between those calls, the caller adds forces and contacts to the links' velocities.
///
/// An instance keeps its memory from one load to the next.
class Mechanism {
 public:
  /// See `Linkage::load`.
  void load(std::span<const SolverBody> bodies, solver::IndexList members,
            std::span<const std::uint32_t> ranks, std::span<SolverJoint* const> joints);

  [[nodiscard]] Linkage& linkage() { return linkage_; }
  [[nodiscard]] const Linkage& linkage() const { return linkage_; }
  [[nodiscard]] bool is_direct() const { return solver_.is_direct(); }
  [[nodiscard]] bool can_break() const { return can_break_; }

  /// Begins a tick. `is_alone` says that no contact acts on it, and that half of each substep's
  /// forces will come before `push`, and half before `relax`.
  void begin(double dt, int substeps, bool is_alone);

  /// Makes the velocities agree with the joints at once, as a blow does. Calls add up, until
  /// `end_blow` counts what the joints have passed.
  void absorb() { absorb(pace_.substep); }

  /// The same for velocities that are to last for the whole tick, and just reach its limits.
  void absorb_for_tick() { absorb(pace_.dt); }

  /// Has the limits that such a blow reached count as closed in the next. Returns whether there
  /// were any.
  [[nodiscard]] bool close_limits();

  /// Breaks joints that are over their strength, and returns whether there were any. They pass
  /// what they had left, once the velocities are solved again. That may relieve or overload others,
  /// so it takes rounds, which are counted from 0 and end after a few.
  /// Strengths are multiplied by `leeway` for the choice.
  [[nodiscard]] bool break_overloaded(int round, double leeway = 1);

  /// For the first blow of a tick only.
  void forget_blow();

  void end_blow();

  /// All of the above, for velocities that nothing else will change.
  void settle();

  /// After any blow, and before the first substep.
  void start_moving();

  /// Foresees how the next move will curve, from the velocities as they are.
  void look_ahead();

  void push();

  /// Goes on with a push, once something else has changed the velocities.
  void hold();

  void move();
  void relax();

  /// After the last substep. It may slow the links.
  void stop_moving();

  /// Writes the joints' stresses.
  void finish();

  /// How often it has gone over a joint since it was loaded.
  [[nodiscard]] std::size_t visits() const { return solves_ * linkage_.couplings.size(); }

 private:
  void absorb(double horizon);
  void converge();
  void solve();
  [[nodiscard]] bool steer_drives();

  template <class Visit>
  void for_each_drive(const Visit& visit);

  [[nodiscard]] double update_bends();
  void set_strides();
  void cap_velocities();
  void bank_impulses();

  Linkage linkage_;
  RowSolver solver_;
  EnergyGuard guard_;
  Pace pace_;
  double elapsed_ = 0;  // As a share of the tick.
  std::size_t solves_ = 0;
  bool can_break_ = false;
  bool has_drives_ = false;
  bool is_in_blow_ = false;
};

}  // namespace foretick::detail::mechanics
