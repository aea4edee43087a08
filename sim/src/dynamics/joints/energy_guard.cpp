#include "dynamics/joints/energy_guard.hpp"

#include <algorithm>

namespace foretick::detail::mechanics {
namespace {

Triple mean_velocity(const Linkage& linkage) {
  double mass = 0;
  Vec2 momentum{};
  for (const Link& link : linkage.movable()) {
    mass += link.mass.x;
    momentum += link.mass.x * link.velocity.linear();
  }
  return triple_of(momentum / mass, 0);
}

/// Without the spin of a body that nothing can turn.
Triple motion_against(Triple common, const Link& link) {
  const Triple own = link.velocity - common;
  return link.inverse_mass.angular > 0 ? own : triple_of(own.linear(), 0);
}

double energy_of(Triple motion, const Link& link) {
  const double turning =
      motion.angular == 0 ? 0 : link.mass.angular * motion.angular * motion.angular;
  return (link.mass.x * length_squared(motion.linear()) + turning) / 2;
}

}  // namespace

void EnergyGuard::begin(const Linkage& linkage, bool counts_ends) {
  accounts_.clear();
  for (std::uint32_t row = 0; row < linkage.rows.size(); ++row) {
    if (is_rigid(linkage.rows[row].demand.role)) {
      accounts_.push_back({row, linkage.speed_of(linkage.rows[row])});
    }
  }
  gain_ = 0;
  moves_ = 0;
  counts_ends_ = counts_ends;
}

void EnergyGuard::before_move(const Linkage& linkage) {
  if (moves_++ > 0 || counts_ends_) {
    gain_ += work_since_last_move(linkage);
  }
}

void EnergyGuard::after_move(const Linkage& linkage) {
  for (Account& account : accounts_) {
    const Row& row = linkage.rows[account.row];
    account.speed = linkage.speed_of(row);
    account.impulse = -row.impulse;
  }
}

void EnergyGuard::after_substep(const Linkage& linkage) {
  for (Account& account : accounts_) {
    account.impulse += linkage.rows[account.row].impulse;
  }
}

void EnergyGuard::shed_gain(Linkage& linkage) {
  const double gain = counts_ends_ ? gain_ + work_since_last_move(linkage)
                                   : gain_ * moves_ / std::max(moves_ - 1, 1);
  if (!(gain > 0)) {
    return;
  }

  const Triple common = linkage.is_grounded ? Triple{} : mean_velocity(linkage);
  double spare = 0;
  for (const Link& link : linkage.movable()) {
    spare += energy_of(motion_against(common, link), link);
  }
  const double shed = gain < spare ? 1 - std::sqrt(1 - gain / spare) : 1;
  for (Link& link : linkage.movable()) {
    link.velocity -= shed * motion_against(common, link);
  }
}

double EnergyGuard::work_since_last_move(const Linkage& linkage) const {
  double work = 0;
  for (const Account& account : accounts_) {
    const Row& row = linkage.rows[account.row];
    work += (account.impulse + row.impulse) * (account.speed + linkage.speed_of(row));
  }
  return work / 2;
}

}  // namespace foretick::detail::mechanics
