#include "dynamics/solver/limbs.hpp"

#include <algorithm>

#include "state/script.hpp"

namespace foretick::detail {
namespace {

/// A contact whose normal has less than this share along a character's way is only brushed.
constexpr double least_facing = 0.1;

/// A limited push eases off over this last share of the character's speed.
constexpr double easing_share = 1.0 / 16;

/// Without a limit, a hand is unhindered if it keeps this share of the speed that it should,
constexpr double unhindered_share = 0.9;

/// and has met a jam if it keeps less than this share of its own, however much it pushes.
constexpr double jammed_share = 0.1;

/// A character does not slip on what it can stand on.
constexpr float friction_of_a_foot = 16;

/// The heaviest that a hand is, in masses of what it touches. However slow it is, it can then push
/// a hundred times their weight. One without a limit meets each jam at full speed, and is lighter
/// so that it leaves less in the contacts' springs.
double greatest_mass_ratio(double speed, bool has_limit, const Rules& rules) {
  return std::clamp(128 * rules.gravity_strength * rules.dt / speed, has_limit ? 32.0 : 12.0,
                    4096.0);
}

void scale_impulses(Constraint& constraint, double scale) {
  for (float* impulse : {&constraint.tangent.impulse, &constraint.points[0].impulse,
                         &constraint.points[1].impulse}) {
    *impulse = static_cast<float>(*impulse * scale);
  }
}

void close_gap(Constraint& constraint, double distance) {
  for (float& separation : constraint.separation) {
    separation -= static_cast<float>(distance);
  }
}

/// `change` is that of the velocity of `b` relative to `a`.
void change_speeds(Constraint& constraint, Vec2 change) {
  constraint.tangent.speed += static_cast<float>(cross(constraint.normal(), change));
  for (Row<float>& point : constraint.points) {
    point.speed += static_cast<float>(dot(constraint.normal(), change));
  }
}

/// Of a constraint in which one body was immovable, and now has this share of the inverse masses.
void share_mass(Constraint& constraint, bool is_a, double share) {
  for (float* part : {&constraint.inverse_mass_a, &constraint.inverse_mass_b,
                      &constraint.inverse_inertia_a, &constraint.inverse_inertia_b}) {
    *part = static_cast<float>(*part * (1 - share));
  }
  (is_a ? constraint.inverse_mass_a : constraint.inverse_mass_b) = static_cast<float>(share);
}

/// The solver's shares are floats, so neither may vanish beside the other.
double within_precision(double inverse_mass, double of_other) {
  constexpr double ratio = 1e6;
  return std::clamp(inverse_mass, of_other / ratio, of_other * ratio);
}

}  // namespace

Vec2 Limbs::Grip::normal() const {
  return is_a ? contact->constraint->normal() : -contact->constraint->normal();
}

void Limbs::clear() {
  grips_.clear();
  pushes_.clear();
  setbacks_.clear();
  group_masses_.clear();
}

void Limbs::attach(const Bodies& bodies, std::span<const Body> members,
                   Buffer<SolverBody>& solver_bodies, std::span<ConstraintRef> contacts) {
  if (!bodies.has_loads()) {
    return;
  }
  bodies_ = &bodies;
  members_ = members;
  solver_bodies_ = &solver_bodies;

  for (ConstraintRef& contact : contacts) {
    const std::uint32_t slot = contact.a_moves ? contact.b : contact.a;
    if (contact.is_anchored() && slot != 0 &&
        bodies.profile(members[slot]).motion == Motion::character) {
      const Body other = members[contact.movable()];
      grips_.push_back(
          {&contact, slot, bodies.id(other), bodies.profile(other).inverse_mass, !contact.a_moves});
    }
  }

  std::ranges::stable_sort(grips_, {}, &Grip::slot);
  for (auto first = grips_.begin(); first != grips_.end();) {
    const auto last = std::ranges::upper_bound(first, grips_.end(), first->slot, {}, &Grip::slot);
    attach_to({first, last});
    first = last;
  }
}

void Limbs::attach_to(std::span<Grip> grips) {
  const Poise& poise = bodies_->poise(members_[grips.front().slot]);
  const auto bears = [&](const Grip& grip) {
    return std::ranges::binary_search(poise.floors, grip.other);
  };
  const auto is_ahead = [&](const Grip& grip) {
    return dot(grip.normal(), poise.advance) > least_facing * length(poise.advance);
  };

  const auto others = std::ranges::stable_partition(grips, bears);
  const auto brushed = std::ranges::stable_partition(others, is_ahead);
  if (others.begin() != grips.begin()) {
    attach_foot({grips.begin(), others.begin()}, poise);
  }
  if (brushed.begin() != others.begin()) {
    attach_hand({others.begin(), brushed.begin()}, poise);
  }
}

/// It has the character's mass, and starts at rest on the floor.
void Limbs::attach_foot(std::span<Grip> grips, const Poise& poise) {
  double gap = infinity;
  for (const Grip& grip : grips) {
    gap = std::min(gap, double{grip.contact->constraint->gap()});
  }
  for (const Grip& grip : grips) {
    Constraint& constraint = *grip.contact->constraint;
    close_gap(constraint, gap + std::exchange(constraint.overlap, 0.0F));
    constraint.friction = friction_of_a_foot;
    constraint.restitution = 0;
  }

  const Profile& profile = bodies_->profile(members_[grips.front().slot]);
  SolverBody foot = (*solver_bodies_)[grips.front().slot];
  foot.velocity = *poise.floor_velocity;
  foot.acceleration = profile.gravity_scale * bodies_->rules().settings.gravity;
  foot.inverse_mass = within_precision(1 / profile.mass(), grips.front().inverse_mass);
  hand_over(grips, foot);
}

/// With a limit, it starts as fast as what it touches, and is so heavy that the greatest force just
/// brings it up to the character's speed in a tick. So it never pushes harder, or goes faster.
void Limbs::attach_hand(std::span<Grip> grips, const Poise& poise) {
  const Rules& rules = bodies_->rules();
  const double speed = length(poise.advance);
  Push& push = pushes_.emplace_back(Push{grips, poise.advance / speed, speed});
  const std::optional<double> force =
      bodies_->profile(members_[grips.front().slot]).script->character.push_force;

  SolverBody hand = (*solver_bodies_)[grips.front().slot];
  const double heaviest = std::ranges::min(grips, {}, &Grip::inverse_mass).inverse_mass;
  hand.inverse_mass = heaviest / greatest_mass_ratio(speed, force.has_value(), rules);
  if (!force) {
    for (const Grip& grip : grips) {
      const double approach = grip.contact->constraint->approach() / dot(grip.normal(), push.way);
      push.oncoming = std::max(push.oncoming, approach - speed);
    }
    push.hand = hand_over(grips, hand);
    return;
  }

  double lag = 0;  // Behind the character's speed, of the slowest that it reaches in this tick.
  double room = infinity;
  bool is_overrun = false;
  for (const Grip& grip : grips) {
    const Constraint& constraint = *grip.contact->constraint;
    const double facing = dot(grip.normal(), push.way);
    room = std::min(room, std::max(0.0, constraint.gap() / facing));
    if (constraint.gap() < constraint.approach() * rules.dt) {
      const double oncoming = constraint.approach() / facing - speed;
      lag = std::max(lag, speed + std::min(oncoming, 0.0));
      is_overrun |= oncoming > std::max(*force * rules.dt * grip.inverse_mass, speed / 64);
    }
  }

  if (is_overrun) {
    hand.velocity -= poise.advance;
    hand.inverse_mass = 0;
    hand_over(grips, hand);
    return;
  }

  push.head_start = lag > 0 ? room : 0;
  for (const Grip& grip : grips) {
    close_gap(*grip.contact->constraint, push.head_start * dot(grip.normal(), push.way));
  }
  const double strongest = std::max(lag, easing_share * speed) / (*force * rules.dt);
  hand.inverse_mass = within_precision(std::max(hand.inverse_mass, strongest), heaviest);
  hand.velocity -= lag * push.way;
  hand.acceleration = (lag / rules.dt) * push.way;
  push.hand = hand_over(grips, hand);
}

std::uint32_t Limbs::hand_over(std::span<Grip> grips, const SolverBody& limb) {
  const Rules& rules = bodies_->rules();
  const Vec2 change = limb.velocity - (*solver_bodies_)[grips.front().slot].velocity;
  const auto slot = static_cast<std::uint32_t>(solver_bodies_->size());
  solver_bodies_->push_back(limb);

  for (Grip& grip : grips) {
    ConstraintRef& contact = *grip.contact;
    Constraint& constraint = *contact.constraint;
    grip.scale = 1 + limb.inverse_mass / grip.inverse_mass;
    change_speeds(constraint, grip.is_a ? -change : change);
    share_mass(constraint, grip.is_a, 1 - 1 / grip.scale);
    scale_impulses(constraint, grip.scale);
    (grip.is_a ? contact.a : contact.b) = slot;
    static_cast<ConstraintTraits&>(contact) = {constraint, rules.dt, rules.up};
  }
  return is_movable(limb) ? slot : 0;
}

void Limbs::detach(const ContactSolver& solver, std::span<SolverMotion> motions) {
  for (const Grip& grip : grips_) {
    Constraint& constraint = *grip.contact->constraint;
    scale_impulses(constraint, 1 / grip.scale);
    constraint.total_impulse = static_cast<float>(constraint.total_impulse / grip.scale);
  }
  for (const Push& push : pushes_) {
    if (push.hand == 0 || motions[push.hand].pushed) {
      hold_back(push, solver, motions);
    }
  }
}

double Limbs::jamming_speed(const Push& push, const ContactSolver& solver) {
  if (group_masses_.empty()) {
    group_masses_.resize(solver_bodies_->size());
    for (std::uint32_t slot = 1; slot < members_.size(); ++slot) {
      // A joint may make a body seem as heavy as it likes.
      if (const SolverBody& body = (*solver_bodies_)[slot]; is_movable(body)) {
        group_masses_[solver.membership_of(slot).group] +=
            bodies_->is_jointed(members_[slot]) ? max_mass : 1 / body.inverse_mass;
      }
    }
  }

  // As if all of the group came at the hand, and dragged by its whole weight.
  const Rules& rules = bodies_->rules();
  const double ratio = group_masses_[solver.membership_of(push.hand).group] *
                       (*solver_bodies_)[push.hand].inverse_mass;
  const double against = push.oncoming + rules.gravity_strength * rules.dt;
  const double shared = (push.speed - ratio * against) / (1 + ratio);
  return std::max(jammed_share * push.speed, unhindered_share * shared);
}

void Limbs::hold_back(const Push& push, const ContactSolver& solver,
                      std::span<SolverMotion> motions) {
  const double dt = bodies_->rules().dt;
  const std::uint32_t slot = push.grips.front().slot;
  const Body body = members_[slot];
  const Vec2 carried = (*solver_bodies_)[slot].velocity - push.speed * push.way;

  // A hand may slide off a slanted face, where the character would have to stop.
  double distance = push.hand == 0 ? 0 : push.speed * dt;
  double speed = push.hand == 0 ? 0 : push.speed;
  Setback setback{bodies_->id(body)};
  for (const Grip& grip : push.grips) {
    if (push.hand != 0 && grip.contact->constraint->total_impulse > 0) {
      const SolverMotion& hand = motions[push.hand];
      const Vec2 gauge = grip.normal() / dot(grip.normal(), push.way);
      distance = std::min(distance, push.head_start + dot(hand.displacement - dt * carried, gauge));
      speed = std::min(speed, dot(hand.velocity - carried, gauge));
      setback.jammed.push_back(grip.other);
    }
  }

  const bool has_limit = bodies_->profile(body).script->character.push_force.has_value();
  if (!has_limit && speed > unhindered_share * push.speed) {
    return;
  }
  if (has_limit || speed > jamming_speed(push, solver)) {
    setback.jammed.clear();
  }

  const Vec2 velocity = bodies_->kinetics(body).velocity;
  const double own = std::min(dot(velocity - carried, push.way), push.speed);
  setback.lost = std::max(0.0, own - std::max(speed, 0.0)) * push.way;
  motions[slot] = {.pushed = true,
                   .displacement = dt * carried + std::max(distance, 0.0) * push.way,
                   .velocity = velocity - setback.lost};
  setbacks_.push_back(std::move(setback));
}

}  // namespace foretick::detail
