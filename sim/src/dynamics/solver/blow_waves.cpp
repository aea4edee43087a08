// A blow on a group with joints. Rebounds follow Smith, Kaufman, Vouga, Tamstorf and Grinspun's
// "Reflections on Simultaneous Impact": each wave takes only the contacts that then close in, so a
// Newton's cradle that hangs from rods breaks away as a free one does.

#include "dynamics/joints/bracing.hpp"
#include "dynamics/solver/blow.hpp"

namespace foretick::detail::solver {

// As `absorb` does, it first finds the mean velocities over the tick, and then the final ones.
int Blow::absorb_braced(const mechanics::Bracing& bracing, int most_passes, double tolerance) {
  int passes = send_waves(bracing, most_passes, tolerance);
  leads_ = changes_;
  bool is_sound = !is_jammed(bracing);

  const auto swap_impulses = [&] {
    for (Link& link : links_) {
      std::swap_ranges(link.banked.begin(), link.banked.end(), link.impulse.begin());
    }
  };
  swap_impulses();
  const bool limits_closed = is_sound && bracing.close_limits();
  if ((is_sound && close_gaps()) || limits_closed) {
    for (Link& link : links_) {
      link.impulse = {};
    }
    std::ranges::fill(changes_, Velocity{});
    bracing.start_again();
    passes += send_waves(bracing, most_passes, tolerance);
    swap_impulses();
    is_sound = !is_jammed(bracing);
  }
  if (!is_sound) {
    std::ranges::fill(changes_, Velocity{});
    leads_ = changes_;
    bracing.start_again();
    bracing.end();
    return passes;
  }

  bracing.end();
  take_leads();
  for (const Link& link : links_) {
    link.constraint->total_impulse = static_cast<float>(link.impulse[0] + link.impulse[1]);
    link.constraint->restitution = 0;
  }
  return passes;
}

// Where joints hold a body against what cannot give way, no impulses can stop the two from closing.
// Those that the passes pile up are then best forgotten, and the soft substeps left to it.
bool Blow::is_jammed(const mechanics::Bracing& bracing) const {
  constexpr double most_leverage = 16;
  double fastest = most_leverage * bracing.speed_at_limits();
  for (const Link& link : links_) {
    fastest = std::max(fastest, most_leverage * link.constraint->approach());
  }
  return std::ranges::any_of(
      changes_, [&](const Velocity& change) { return !(length(change.linear) <= fastest); });
}

int Blow::send_waves(const mechanics::Bracing& bracing, int most_passes, double tolerance) {
  constexpr double tolerances_worth_a_wave = 16;
  int passes = 0;
  bracing.brace(changes_);
  while (passes < most_passes && choose_wave(tolerances_worth_a_wave * tolerance)) {
    passes += converge_and_break(bracing, most_passes, tolerance);
    end_wave(true);
    bracing.brace(changes_);
  }

  for (Link& link : links_) {
    link.is_idle = false;
  }
  passes += converge_and_break(bracing, most_passes, tolerance);
  end_wave(false);
  return passes;
}

// What a joint passes overshoots while the passes converge, so only the outcome may break it.
int Blow::converge_and_break(const mechanics::Bracing& bracing, int most_passes, double tolerance) {
  int passes = 0;
  for (int round = 0;; ++round) {
    passes += converge(most_passes, tolerance, &bracing);
    if (set_grips()) {
      passes += converge(most_passes / 2, tolerance, &bracing);
    }
    bracing.brace(changes_);
    if (!bracing.break_overloaded(round)) {
      return passes;
    }
    take_back_wave();
  }
}

void Blow::take_back_wave() {
  for (Link& link : links_) {
    link.impulse = {-link.impulse[0], -link.impulse[1], -link.impulse[2]};
  }
  apply_impulses();
  for (Link& link : links_) {
    link.impulse = {};
  }
  end_wave(false);
}

bool Blow::choose_wave(double least_approach) {
  bool any_rebounds = false;
  for (Link& link : links_) {
    const auto closes = [&](std::size_t point) {
      return speed_of(link, point, changes_) + link.allowed[point] < -least_approach;
    };
    const bool is_bouncy = link.constraint->restitution > 0;
    link.is_idle = is_bouncy && !closes(0) && !closes(link.constraint->count - 1);
    any_rebounds = any_rebounds || (is_bouncy && !link.is_idle);
  }
  return any_rebounds;
}

}  // namespace foretick::detail::solver
