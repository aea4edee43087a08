#include "dynamics/joints/row_solver.hpp"

#include <algorithm>

namespace foretick::detail::mechanics {
namespace {

/// Guesses can go round in a circle, so after some rounds no bounded row may take hold again.
constexpr int free_rounds = 8;
constexpr int most_rounds = 12;

constexpr int sweeps = 2;

Grip next_grip(const Linkage& linkage, const Row& row, bool may_take_hold) {
  if (row.grip == Grip::holding) {
    if (row.impulse < row.least) {
      return Grip::at_least;
    }
    return row.impulse > row.most ? Grip::at_most : Grip::holding;
  }

  if (!may_take_hold || row.least == row.most) {
    return row.grip;
  }
  const double wanted = row.unclamped_impulse(linkage.speed_of(row));
  const bool is_within = row.grip == Grip::at_least ? wanted > row.least : wanted < row.most;
  return is_within ? Grip::holding : row.grip;
}

/// Returns whether any guess was wrong.
bool mend_grips(Linkage& linkage, bool may_take_hold) {
  bool mended = false;
  for (Row& row : linkage.rows) {
    const Grip grip = next_grip(linkage, row, may_take_hold);
    mended = mended || grip != row.grip;
    row.grip = grip;
  }
  return mended;
}

double impulse_by_grip(const Linkage& linkage, const Row& row) {
  if (row.grip == Grip::holding) {
    return row.unclamped_impulse(linkage.speed_of(row));
  }
  return row.grip == Grip::at_least ? row.least : row.most;
}

void sweep_rows(Linkage& linkage) {
  for (Row& row : linkage.rows) {
    if (row.weight == 0 && row.prior == row.impulse) {
      continue;
    }
    const double stiffness = row.weight * linkage.response_of(row);
    const double wanted = row.unclamped_impulse(linkage.speed_of(row));
    const double impulse = row.impulse + (wanted - row.impulse) / (1 + stiffness);
    change_impulse(linkage, row, std::clamp(impulse, row.least, row.most));
  }

  for (Link& link : linkage.movable()) {
    const double wanted = -link.drag * link.velocity.angular;
    const double more = (wanted - link.drag_impulse) / (1 + link.drag * link.inverse_mass.angular);
    link.drag_impulse += more;
    link.velocity.angular += link.inverse_mass.angular * more;
  }
}

}  // namespace

void change_impulse(Linkage& linkage, Row& row, double impulse) {
  const double more = impulse - std::exchange(row.impulse, impulse);
  Link& a = linkage.links[row.a];
  Link& b = linkage.links[row.b];
  Link& carrier = linkage.links[row.carrier];
  a.velocity += a.inverse_mass * (more * row.gradient.a);
  b.velocity += b.inverse_mass * (more * row.gradient.b);
  carrier.velocity.angular += carrier.inverse_mass.angular * (more * row.gradient.carrier);
}

void RowSolver::lay_out(const Linkage& linkage) {
  const auto connect = [&](std::uint32_t first, std::uint32_t second) {
    if (std::max(first, second) < linkage.movable_count) {
      elimination_.connect(first, second);
    }
  };

  elimination_.reset(linkage.movable_count);
  for (const Coupling& coupling : linkage.couplings) {
    connect(coupling.a, coupling.b);
    connect(coupling.a, coupling.carrier);
    connect(coupling.b, coupling.carrier);
  }

  is_factored_ = false;
  is_direct_ = elimination_.find_order();
  if (is_direct_) {
    system_.lay_out(elimination_);
  }
}

void RowSolver::solve(Linkage& linkage) {
  if (!is_direct_) {
    for (int sweep = 0; sweep < sweeps; ++sweep) {
      sweep_rows(linkage);
    }
    return;
  }

  for (int round = 1;; ++round) {
    if (!std::exchange(is_factored_, true)) {
      factor(linkage);
    }
    step(linkage);
    if (round == most_rounds || !mend_grips(linkage, round < free_rounds)) {
      return;
    }
    invalidate();
  }
}

void RowSolver::factor(const Linkage& linkage) {
  system_.clear();
  for (std::uint32_t index = 0; index < linkage.movable_count; ++index) {
    const Link& link = linkage.links[index];
    system_.set_mass(index, link.mass + Triple{0, 0, link.drag});
  }
  for (const Row& row : linkage.rows) {
    if (row.grip == Grip::holding && row.weight > 0) {
      add_to_system(row, linkage.movable_count);
    }
  }
  system_.factor();
}

void RowSolver::add_to_system(const Row& row, std::uint32_t movable_count) {
  const auto add_end = [&](std::uint32_t end, Triple gradient) {
    if (end < movable_count) {
      system_.add(end, gradient, row.weight);
    }
  };
  const auto add_pair = [&](std::uint32_t end, Triple gradient, std::uint32_t other, Triple its) {
    if (std::max(end, other) < movable_count) {
      system_.add(end, gradient, other, its, row.weight);
    }
  };

  add_end(row.a, row.gradient.a);
  add_end(row.b, row.gradient.b);
  add_pair(row.a, row.gradient.a, row.b, row.gradient.b);
  if (row.carrier < movable_count) {
    const Triple on_carrier{0, 0, row.gradient.carrier};
    add_end(row.carrier, on_carrier);
    add_pair(row.carrier, on_carrier, row.a, row.gradient.a);
    add_pair(row.carrier, on_carrier, row.b, row.gradient.b);
  }
}

// Each row first takes the impulse that its law gives at the present speeds. The system then finds
// the change of velocity at which the rows that hold take back just enough of that.
void RowSolver::step(Linkage& linkage) {
  changes_.assign(linkage.links.size(), {});
  for (Row& row : linkage.rows) {
    const double impulse = impulse_by_grip(linkage, row);
    if (const double more = impulse - std::exchange(row.impulse, impulse); more != 0) {
      changes_[row.a] += more * row.gradient.a;
      changes_[row.b] += more * row.gradient.b;
      if (row.gradient.carrier != 0) {
        changes_[row.carrier].angular += more * row.gradient.carrier;
      }
    }
  }
  for (std::uint32_t index = 0; index < linkage.movable_count; ++index) {
    const Link& link = linkage.links[index];
    changes_[index].angular -= link.drag * link.velocity.angular + link.drag_impulse;
  }

  system_.solve(changes_);
  std::fill(changes_.begin() + linkage.movable_count, changes_.end(), Triple{});

  for (std::uint32_t index = 0; index < linkage.movable_count; ++index) {
    Link& link = linkage.links[index];
    link.velocity += changes_[index];
    link.drag_impulse = -link.drag * link.velocity.angular;
  }
  for (Row& row : linkage.rows) {
    if (row.grip == Grip::holding) {
      const auto& [a, b, carrier] = row.gradient;
      row.impulse -= row.weight * (dot(a, changes_[row.a]) + dot(b, changes_[row.b]) +
                                   carrier * changes_[row.carrier].angular);
    }
  }
}

}  // namespace foretick::detail::mechanics
