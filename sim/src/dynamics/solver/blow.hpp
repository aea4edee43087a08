#pragma once

#include <vector>

#include "dynamics/solver/constraint.hpp"
#include "math/buffer.hpp"

namespace foretick::detail::mechanics {
class Bracing;
}

namespace foretick::detail::solver {

/// The impulses that stop one group's contacts from closing, with friction and without rebound.
///
/// Gauss-Seidel passes alone would take as many as the mass ratio, or the square of a row's length.
/// They are sped up by conjugate gradients, as in Silcowitz-Hansen, Niebe and Erleben's nonsmooth
/// nonlinear method, and then take about the root of that. An instance only keeps memory for reuse.
class Blow {
 public:
  struct Velocity {
    Vec2 linear{};
    double spin = 0;
  };

  /// See `Jolt`.
  struct Outcome {
    Velocity change;
    Velocity lead;
    bool pushed = false;
  };

  /// Bodies are numbered from 0, and the number `bodies` stands for all that is immovable.
  void reset(std::uint32_t bodies, double dt);

  void add(Constraint& constraint, std::uint32_t a, std::uint32_t b, double inverse_mass);

  /// Says of the constraint that was added last that one of its bodies lies flat on the other.
  void mark_bed(const SolverBody& a, const SolverBody& b);

  /// Works until no pass changes a speed by `tolerance`, and writes the constraints. Returns the
  /// passes taken, which are at most three times `most_passes`.
  int absorb(int most_passes, double tolerance);

  /// The same for a group with joints, through which no later pass could send a rebound. So this
  /// also gives the rebounds, one wave after another, and leaves the constraints no restitution.
  int absorb_braced(const mechanics::Bracing& bracing, int most_passes, double tolerance);

  [[nodiscard]] Outcome outcome_of(std::uint32_t body) const;

 private:
  /// Of the two points, and then of the tangent.
  using PerRow = std::array<double, 3>;

  struct Link {
    Constraint* constraint;
    std::uint32_t a;
    std::uint32_t b;
    double mass;
    PerRow row_mass;
    double coupling;    ///< The change of speed at one point, for a unit impulse at the other.
    double joint_gain;  ///< How much more solving both points together changes each; 0 if alike.
    double grip;        ///< The most that friction may take.
    std::array<double, 2> allowed;  ///< The speed at which each point may close.
    PerRow impulse;
    PerRow step;                     ///< What the last pass changed it by.
    PerRow direction;                ///< Of the search.
    std::array<double, 2> banked{};  ///< What each point passed in earlier waves.
    bool is_idle = false;            ///< It takes no part in this wave.
  };

  struct Bed {
    std::uint32_t link;
    std::uint32_t lower;
    std::uint32_t upper;
    Vec2 up;
    double height;  ///< Of the upper body, as is the next.
    double rising;  ///< Its speed along `up` as the tick begins.
  };

  struct Progress {
    double energy = 0;  ///< Of all steps.
    double speed = 0;   ///< The most that one changed.
  };

  [[nodiscard]] int converge(int most_passes, double tolerance,
                             const mechanics::Bracing* bracing = nullptr);
  [[nodiscard]] Progress pass();
  void solve(Link& link);
  void extrapolate(double share);
  [[nodiscard]] int converge_without_friction(int most_passes, double tolerance);
  void solve_directly();
  void apply_impulses();
  void ground_beds();
  [[nodiscard]] bool close_gaps();
  void take_leads();
  [[nodiscard]] bool set_grips();
  void apply(const Link& link, const PerRow& impulse);

  [[nodiscard]] int send_waves(const mechanics::Bracing& bracing, int most_passes,
                               double tolerance);
  [[nodiscard]] int converge_and_break(const mechanics::Bracing& bracing, int most_passes,
                                       double tolerance);
  [[nodiscard]] bool choose_wave(double least_approach);
  void end_wave(bool rebounds);
  void take_back_wave();
  [[nodiscard]] bool is_jammed(const mechanics::Bracing& bracing) const;

  /// At which a point parts, if the bodies' velocities have changed by `changes`.
  [[nodiscard]] static double speed_of(const Link& link, std::size_t point,
                                       const std::vector<Velocity>& changes);

  double dt_ = 0;
  Buffer<Link> links_;
  std::vector<Bed> beds_;
  std::vector<std::uint8_t> is_grounded_;  // By body: it lies on a stack of beds.
  std::vector<Velocity> changes_;
  std::vector<Velocity> before_pass_;  // The changes as the last pass found them.
  std::vector<Velocity> directions_;   // Of the search.

  // Until `take_leads`, the changes that just close the gaps in the tick.
  std::vector<Velocity> leads_;
};

}  // namespace foretick::detail::solver
