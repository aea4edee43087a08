#include "dynamics/impacts/impact.hpp"

namespace foretick::detail {
namespace {

void set_levers(const MovingBody& body, Vec2 centre, const Manifold& manifold, Levers& levers) {
  for (std::uint32_t i = 0; i < manifold.count; ++i) {
    const Vec2 arm = manifold.points[i].point - centre;
    // A disc's normal passes through its centre, and rounding must not set it spinning.
    levers.normal[i] = body.profile->measures().is_disc ? 0 : cross(arm, manifold.normal);
    levers.tangent[i] = dot(arm, manifold.normal);
  }
}

/// The side with the body's own mass, and with the velocity that its leg does not show.
ImpactSide true_side(ImpactSide side, const MovingBody& body) {
  if (body.profile->motion == Motion::dynamic) {
    side.velocity += body.leg.drift;
    side.spin += body.leg.spin_drift;
    side.inverse_mass = body.profile->inverse_mass;
    side.inverse_inertia = body.profile->inverse_inertia;
  }
  return side;
}

/// For the rest of the tick, a body that has landed on something firm stops falling into it.
void settle(MovingBody& body, const MovingBody& support, Vec2 toward_support) {
  if (is_pushable(support) && support.leg.skin == 0) {
    return;
  }
  Vec2& acceleration = body.leg.segment.acceleration;
  acceleration -= std::max(dot(acceleration, toward_support), 0.0) * toward_support;
  body.leg.skin = std::max(body.leg.skin, least_skin(body.profile->measures()));
}

}  // namespace

void Impact::reset(double time, const Rules& rules) {
  time_ = time;
  rules_ = &rules;
  any_drift_ = false;
  strikers_.clear();
  paths_.clear();
  manifolds_.clear();
}

void Impact::add_body(MovingBody& body, bool deflects) {
  const Profile& profile = *body.profile;
  const Leg& leg = body.leg;
  new (&strikers_.emplace_back()) Striker{&body, deflects};
  new (&paths_.emplace_back())
      ImpactSide{velocity_at(leg.segment, time_), spin_at(leg.segment, time_),
                 deflects ? profile.inverse_mass : 0, deflects ? profile.inverse_inertia : 0};
  any_drift_ = any_drift_ || (profile.motion == Motion::dynamic &&
                              (!deflects || leg.drift != Vec2{} || leg.spin_drift != 0));
}

void Impact::add_manifold(std::uint32_t a, std::uint32_t b, const Manifold& manifold, Vec2 shift,
                          bool is_lively) {
  const MovingBody& first = *strikers_[a].body;
  const MovingBody& second = *strikers_[b].body;
  const Centres centres(first, second, time_);
  ImpactManifold& added =
      *new (&manifolds_.emplace_back()) ImpactManifold{a, b, manifold.normal, manifold.count};
  set_levers(first, centres.a, manifold, added.levers_a);
  set_levers(second, centres.b + shift, manifold, added.levers_b);

  double approach = -infinity;
  for (std::uint32_t i = 0; i < manifold.count; ++i) {
    approach =
        std::max(approach, paths_[a].speed_along(manifold.normal, added.levers_a.normal[i]) -
                               paths_[b].speed_along(manifold.normal, added.levers_b.normal[i]));
  }
  added.approach = approach;
  const Material material =
      material_between(first, manifold.piece_a, second, manifold.piece_b, *rules_);
  added.is_elastic = material.restitution == 1;
  const bool bounces =
      (is_lively || added.is_elastic) &&
      !rests(first, second, material.restitution, manifold.normal, approach, *rules_);
  added.restitution = bounces ? material.restitution : 0;
  added.friction = material.friction;
  added.surface_speed = material.surface_speed;
}

// The paths must part whatever happens, but only true velocities carry momentum.
void Impact::strike() {
  if (any_drift_) {
    truths_.clear();
    for (std::size_t i = 0; i < strikers_.size(); ++i) {
      truths_.push_back(true_side(paths_[i], *strikers_[i].body));
    }
  }
  exchange_momentum(paths_, manifolds_);
  if (any_drift_) {
    exchange_momentum(truths_, manifolds_);
  }

  for (std::size_t i = 0; i < strikers_.size(); ++i) {
    Leg& leg = strikers_[i].body->leg;
    if (strikers_[i].deflects) {
      leg.segment.velocity = paths_[i].velocity;
      leg.segment.spin = paths_[i].spin;
    }
    if (any_drift_ && strikers_[i].body->profile->motion == Motion::dynamic) {
      leg.drift = truths_[i].velocity - paths_[i].velocity;
      leg.spin_drift = truths_[i].spin - paths_[i].spin;
    }
  }

  for (const ImpactManifold& manifold : manifolds_) {
    const Striker a = strikers_[manifold.a];
    const Striker b = strikers_[manifold.b];
    if (manifold.restitution == 0 && a.deflects) {
      settle(*a.body, *b.body, manifold.normal);
    }
    if (manifold.restitution == 0 && b.deflects) {
      settle(*b.body, *a.body, -manifold.normal);
    }
  }
}

Impact::Outcome Impact::outcome_of(std::size_t first, std::size_t end) const {
  Outcome outcome{.bounced = true, .is_elastic = true};
  for (const ImpactManifold& manifold : std::span(manifolds_).subspan(first, end - first)) {
    outcome.impulse += manifold.impulse;
    outcome.approach = std::max(outcome.approach, manifold.approach);
    outcome.bounced = outcome.bounced && manifold.restitution > 0;
    outcome.is_elastic = outcome.is_elastic && manifold.is_elastic;
  }
  return outcome;
}

}  // namespace foretick::detail
