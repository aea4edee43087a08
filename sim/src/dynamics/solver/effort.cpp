#include "dynamics/solver/effort.hpp"

namespace foretick::detail::solver {
namespace {

// A contact is a spring that turns one radian a substep, so its stiffness grows with the square of
// the substeps. The first three functions each give the square that one danger calls for.

/// Ten bodies on each other should sink by under a tenth of a thickness.
double against_sagging(const GroupSummary& group, double fall) {
  return 200 * fall / group.most_thickness;
}

/// A light body that carries a heavy one is a soft spring.
double against_crushing(const GroupSummary& group) {
  constexpr double easy_mass_ratio = 6;
  return least_substeps * least_substeps * group.most_inverse_mass /
         (easy_mass_ratio * group.least_inverse_mass);
}

/// A column of n blocks of size L buckles under its own weight below 1.3 n^3 fall / L, by
/// Greenhill's formula. Each group is taken for such a column, unless it is mostly a mechanism.
double against_buckling(const GroupSummary& group, double fall) {
  if (2 * group.joints.count >= group.bodies) {
    return 0;
  }
  constexpr double with_safety = 5;
  const double size = 2 * group.least_thickness;
  const double blocks = 1 + (group.highest - group.lowest) / size;
  return group.is_anchored ? with_safety * blocks * blocks * blocks * fall / size : 0;
}

/// Whether about each body lies flat on one other. In a pyramid or a bonded wall it lies on two,
/// which brace it.
bool is_columns(const GroupSummary& group) {
  return is_masonry(group) && group.beds < 1.25 * group.bodies;
}

double shock_of(const GroupSummary& group) {
  return std::max(double{group.shock}, group.joints.shock);
}

double speed_gain(const GroupSummary& group, double dt) {
  return std::sqrt(group.pull_squared) * dt;
}

/// How many times the usual passes a blow gets. A weight that strikes light bodies against
/// something immovable needs them by the root of the mass ratio.
double allowance_for_crushing(const GroupSummary& group) {
  constexpr double usual_mass_ratio = 32;
  const double ratio = group.most_inverse_mass / group.least_inverse_mass;
  const bool is_crushed = group.is_anchored && group.shock > group.least_thickness / 8;
  return is_crushed ? std::clamp(std::sqrt(ratio / usual_mass_ratio), 1.0, 8.0) : 1;
}

}  // namespace

int substeps_for(const GroupSummary& group, double dt) {
  if (group.contacts == 0) {
    return std::max(least_substeps, static_cast<int>(group.joints.substeps));
  }

  // A large group gets only what keeps it from sagging. Columns get more while they stand.
  const bool is_shattered = group.shock > group.least_thickness;
  const double visits = is_columns(group) && !is_shattered ? 65'536 : 4096;
  const double affordable = visits / group.contacts;

  const double fall = speed_gain(group, dt) * dt;
  const double needed = against_sagging(group, fall);
  const double wanted =
      std::max({against_crushing(group), is_shattered ? 0 : against_buckling(group, fall),
                group.joints.substeps * group.joints.substeps});

  int substeps = least_substeps;
  while (substeps < most_substeps &&
         (substeps * substeps < needed ||
          (substeps * substeps < wanted && 2 * substeps <= affordable))) {
    substeps *= 2;
  }
  return substeps;
}

int shock_passes_for(const GroupSummary& group, double dt) {
  constexpr std::uint32_t visits_of_a_group = 6144;
  constexpr std::uint32_t least_worthwhile = 16;
  constexpr std::uint32_t most = 256;

  // Where most bodies hang on joints that the passes leave out, they would stop only a few limbs.
  if (2 * (group.joints.count - group.joints.rigid_joints) >= group.bodies) {
    return 0;
  }

  // The substeps solve a lone contact exactly, but send no rebound through joints.
  const std::uint32_t size = group.contacts + group.joints.rigid_joints;
  const double fall = group.bounces && size > group.contacts ? 0 : speed_gain(group, dt) * dt;
  const double gentle = std::max(2 * fall, 1e-4 * group.least_thickness);
  if (size < 2 || !(shock_of(group) > gentle)) {
    return 0;
  }
  const double allowance = allowance_for_crushing(group);
  const double passes = allowance * std::min(most, visits_of_a_group / size);
  return passes < least_worthwhile ? 0 : static_cast<int>(std::min(passes, 2.0 * most));
}

double shock_tolerance_for(const GroupSummary& group, double dt) {
  return std::max(1e-4 * shock_of(group) / dt, 0.02 * speed_gain(group, dt));
}

}  // namespace foretick::detail::solver
