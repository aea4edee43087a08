#include "dynamics/solver/blow.hpp"

#include "dynamics/joints/bracing.hpp"

namespace foretick::detail::solver {
namespace {

constexpr std::size_t tangent_row = 2;

double response(const Constraint& contact, const Row<float>& row, const Row<float>& other) {
  return 1 + double{contact.inverse_inertia_a} * row.lever_a * other.lever_a +
         double{contact.inverse_inertia_b} * row.lever_b * other.lever_b;
}

double speed_in(const Row<float>& row, Vec2 along, const Blow::Velocity& a,
                const Blow::Velocity& b) {
  return dot(along, b.linear - a.linear) + (b.spin * row.lever_b - a.spin * row.lever_a) +
         row.speed;
}

}  // namespace

void Blow::reset(std::uint32_t bodies, double dt) {
  dt_ = dt;
  links_.clear();
  beds_.clear();
  changes_.assign(bodies + 1, {});
  directions_.assign(bodies + 1, {});
}

void Blow::add(Constraint& constraint, std::uint32_t a, std::uint32_t b, double inverse_mass) {
  constexpr double least_independence = 1e-4;
  const auto& [first, second] = constraint.points;
  Link& link = links_.emplace_back();
  link = {.constraint = &constraint,
          .a = a,
          .b = b,
          .mass = 1 / inverse_mass,
          .row_mass{},
          .coupling = 0,
          .joint_gain = 0,
          .grip = 0,
          .allowed{},
          .impulse{},
          .step{},
          .direction{}};
  link.row_mass[0] = 1 / response(constraint, first, first);
  link.row_mass[tangent_row] = 1 / response(constraint, constraint.tangent, constraint.tangent);
  if (constraint.count == 2) {
    link.row_mass[1] = 1 / response(constraint, second, second);
    link.coupling = response(constraint, first, second);
    const double independence =
        1 - link.coupling * link.coupling * link.row_mass[0] * link.row_mass[1];
    link.joint_gain = independence > least_independence ? 1 / independence : 0;
  }
  for (std::size_t i = 0; i < constraint.count; ++i) {
    link.allowed[i] = std::max(constraint.separation[i], 0.0F) / dt_;
  }
}

// First the speeds at which the bodies just arrive within the tick, and then those that they have
// once they have arrived. Friction comes last, and is bounded by the impulses found without it: it
// would else raise its own bounds, jam a post under its load, and throw that load into the air.
int Blow::absorb(int most_passes, double tolerance) {
  int passes = converge_without_friction(most_passes, tolerance);
  leads_ = changes_;
  if (close_gaps()) {
    passes += converge_without_friction(most_passes, tolerance);
  }
  take_leads();
  if (set_grips()) {
    passes += converge(most_passes / 4, tolerance);
  }
  for (const Link& link : links_) {
    link.constraint->total_impulse = static_cast<float>(link.impulse[0] + link.impulse[1]);
  }
  return passes;
}

bool Blow::set_grips() {
  bool any = false;
  for (Link& link : links_) {
    link.grip = link.constraint->friction * (link.impulse[0] + link.impulse[1]);
    any = any || link.grip > 0;
  }
  return any;
}

int Blow::converge(int most_passes, double tolerance, const mechanics::Bracing* bracing) {
  constexpr double most_growth = 1.2;
  double last_energy = 0;
  for (int passes = 1;; ++passes) {
    if (bracing != nullptr) {
      bracing->brace(changes_);
    }
    const Progress progress = pass();
    if (progress.speed <= tolerance) {
      return passes;
    }
    if (passes == most_passes) {
      ground_beds();
      return passes;
    }
    // A pass that moved far more than the last shows that the direction has gone stale. One that
    // moved about as much is handing a load from one support to another, and has far to go.
    const bool is_stale = progress.energy >= most_growth * last_energy;
    extrapolate(is_stale ? 0 : std::min(progress.energy / last_energy, 1.0));
    last_energy = progress.energy;
  }
}

Blow::Progress Blow::pass() {
  Progress progress;
  before_pass_ = changes_;
  for (Link& link : links_) {
    if (link.is_idle) {
      continue;
    }
    solve(link);
    const auto [first, second, tangent] = link.step;
    progress.energy += link.mass * (first * first + second * second + tangent * tangent);
    progress.speed =
        std::max({progress.speed, std::abs(first), std::abs(second), std::abs(tangent)});
  }
  return progress;
}

// The same steps as those of the vector kernels.
void Blow::solve(Link& link) {
  const Constraint& contact = *link.constraint;
  PerRow& impulse = link.impulse;
  const PerRow old = impulse;
  const auto alone = [&](std::size_t i) {
    return old[i] - link.row_mass[i] * (speed_of(link, i, changes_) + link.allowed[i]);
  };

  if (contact.count == 1) {
    impulse[0] = std::max(alone(0), 0.0);
  } else {
    const double first = alone(0);
    const double second = alone(1);
    const double on_second = link.coupling * link.row_mass[1];
    const double guess =
        std::max(link.joint_gain * ((second - old[1]) - on_second * (first - old[0])), -old[1]);
    impulse[0] = std::max(first - link.coupling * link.row_mass[0] * guess, 0.0);
    impulse[1] = std::max(second - on_second * (impulse[0] - old[0]), 0.0);
  }
  link.step = {impulse[0] - old[0], impulse[1] - old[1], 0};
  apply(link, link.step);

  if (link.grip == 0 && old[tangent_row] == 0) {
    return;
  }
  const double slip = speed_in(contact.tangent, perpendicular(contact.normal()), changes_[link.a],
                               changes_[link.b]);
  impulse[tangent_row] =
      std::clamp(old[tangent_row] - link.row_mass[tangent_row] * slip, -link.grip, link.grip);
  link.step[tangent_row] = impulse[tangent_row] - old[tangent_row];
  apply(link, {0, 0, link.step[tangent_row]});
}

// Velocities are linear in the impulses, so each body has a direction of its own.
void Blow::extrapolate(double share) {
  for (Link& link : links_) {
    for (std::size_t row = 0; row < link.step.size(); ++row) {
      const double stride = share * link.direction[row];
      link.impulse[row] += stride;
      link.direction[row] = stride + link.step[row];
    }
  }
  for (std::size_t body = 0; body < changes_.size(); ++body) {
    Velocity& change = changes_[body];
    Velocity& direction = directions_[body];
    change.linear += share * direction.linear;
    change.spin += share * direction.spin;
    direction = {change.linear - before_pass_[body].linear, change.spin - before_pass_[body].spin};
  }
}

void Blow::end_wave(bool rebounds) {
  for (Link& link : links_) {
    const double restitution = rebounds ? link.constraint->restitution : 0;
    const PerRow rebound{restitution * link.impulse[0], restitution * link.impulse[1], 0};
    apply(link, rebound);
    link.banked[0] += link.impulse[0] + rebound[0];
    link.banked[1] += link.impulse[1] + rebound[1];
    link.grip = 0;
    link.impulse = {};
    link.step = {};
    link.direction = {};
  }
}

bool Blow::close_gaps() {
  bool any_closed = false;
  for (Link& link : links_) {
    for (std::size_t i = 0; i < link.constraint->count; ++i) {
      const double approach = -speed_of(link, i, changes_);
      const bool has_arrived = link.impulse[i] > 0 || link.allowed[i] < arrival_slack * approach;
      any_closed = any_closed || (has_arrived && link.allowed[i] > 0);
      link.allowed[i] = has_arrived ? 0 : std::max(link.allowed[i] - approach, 0.0);
    }
  }
  return any_closed;
}

// The substeps run the whole tick at the new velocities, from where the leads have taken the
// bodies.
void Blow::take_leads() {
  for (const Link& link : links_) {
    Constraint& contact = *link.constraint;
    for (std::size_t i = 0; i < contact.count; ++i) {
      const double lead = speed_of(link, i, leads_) - speed_of(link, i, changes_);
      const float before = contact.separation[i];
      contact.separation[i] =
          std::max(static_cast<float>(before + lead * dt_), std::min(before, 0.0F));
    }
  }
  for (std::size_t body = 0; body < changes_.size(); ++body) {
    leads_[body].linear -= changes_[body].linear;
    leads_[body].spin -= changes_[body].spin;
  }
}

void Blow::apply_impulses() {
  for (const Link& link : links_) {
    apply(link, link.impulse);
  }
}

Blow::Outcome Blow::outcome_of(std::uint32_t body) const {
  const Velocity& change = changes_[body];
  const Velocity& lead = leads_[body];
  const auto is_zero = [](const Velocity& velocity) {
    return velocity.linear == Vec2{} && velocity.spin == 0;
  };
  return {change, lead, !is_zero(change) || !is_zero(lead)};
}

[[gnu::always_inline]] inline void Blow::apply(const Link& link, const PerRow& impulse) {
  if (impulse == PerRow{}) {
    return;
  }
  const Constraint& contact = *link.constraint;
  const auto moment = [&](float Row<float>::*lever) {
    return impulse[0] * (contact.points[0].*lever) + impulse[1] * (contact.points[1].*lever) +
           impulse[tangent_row] * (contact.tangent.*lever);
  };
  const Vec2 push = (impulse[0] + impulse[1]) * contact.normal() +
                    impulse[tangent_row] * perpendicular(contact.normal());

  Velocity& a = changes_[link.a];
  Velocity& b = changes_[link.b];
  a.linear -= double{contact.inverse_mass_a} * push;
  a.spin -= contact.inverse_inertia_a * moment(&Row<float>::lever_a);
  b.linear += double{contact.inverse_mass_b} * push;
  b.spin += contact.inverse_inertia_b * moment(&Row<float>::lever_b);
}

double Blow::speed_of(const Link& link, std::size_t point, const std::vector<Velocity>& changes) {
  return speed_in(link.constraint->points[point], link.constraint->normal(), changes[link.a],
                  changes[link.b]);
}

}  // namespace foretick::detail::solver
