#include "dynamics/impacts/impact.hpp"

#include <Eigen/Core>
#include <Eigen/LU>

namespace foretick::detail {
namespace {

/// One body's part in an impact. Vectors of two hold a value for each point of the manifold.
struct Side {
  Vec2 velocity{};
  double spin = 0;
  double inverse_mass = 0;
  double inverse_inertia = 0;
  std::array<double, 2> normal_lever{};
  std::array<double, 2> tangent_lever{};

  [[nodiscard]] double speed_along(Vec2 direction, double lever) const {
    return dot(velocity, direction) + spin * lever;
  }

  /// The change of speed at one lever, for a unit impulse at another.
  [[nodiscard]] double response(double lever, double other_lever) const {
    return inverse_mass + inverse_inertia * lever * other_lever;
  }

  void push(Vec2 direction, double lever, double impulse) {
    velocity += (inverse_mass * impulse) * direction;
    spin += inverse_inertia * lever * impulse;
  }
};

Side side_of(const MovingBody& moving, Vec2 centre, const Manifold& manifold, double time) {
  const Profile& profile = *moving.profile;
  Side side{.velocity = velocity_at(moving.leg.segment, time),
            .spin = spin_at(moving.leg.segment, time),
            .inverse_mass = is_pushable(moving) ? profile.inverse_mass : 0,
            .inverse_inertia = is_pushable(moving) ? profile.inverse_inertia : 0};
  for (std::uint32_t i = 0; i < manifold.count; ++i) {
    const Vec2 arm = manifold.points[i].point - centre;
    // A disc's normal passes through its centre, and rounding must not set it spinning.
    side.normal_lever[i] = profile.measures().is_disc ? 0 : cross(arm, manifold.normal);
    side.tangent_lever[i] = dot(arm, manifold.normal);
  }
  return side;
}

/// The least impulses that stop every point from approaching.
std::array<double, 2> stopping_impulses(const Side& a, const Side& b, const Manifold& manifold) {
  const auto approach = [&](std::size_t i) {
    return a.speed_along(manifold.normal, a.normal_lever[i]) -
           b.speed_along(manifold.normal, b.normal_lever[i]);
  };
  const auto response = [&](std::size_t i, std::size_t j) {
    return a.response(a.normal_lever[i], a.normal_lever[j]) +
           b.response(b.normal_lever[i], b.normal_lever[j]);
  };
  const auto alone = [&](std::size_t i) { return std::max(approach(i), 0.0) / response(i, i); };
  if (manifold.count == 1) {
    return {alone(0), 0};
  }

  constexpr double worst_conditioning = 1e-9;
  Eigen::Matrix2d responses;
  responses << response(0, 0), response(0, 1), response(1, 0), response(1, 1);
  if (responses.determinant() > worst_conditioning * responses(0, 0) * responses(1, 1)) {
    const Eigen::Vector2d both = responses.inverse() * Eigen::Vector2d(approach(0), approach(1));
    if (both.minCoeff() >= 0) {
      return {both[0], both[1]};
    }
  }
  // One point is enough: the one that takes more energy out.
  if (alone(0) * approach(0) >= alone(1) * approach(1)) {
    return {alone(0), 0};
  }
  return {0, alone(1)};
}

/// Scaling the stopping impulses by 1 + restitution keeps energy exactly when that is 1, for one
/// point or two. Friction then stops the slip, or takes what Coulomb's law allows.
double exchange_momentum(Side& a, Side& b, const Manifold& manifold, double restitution,
                         double friction) {
  const std::array<double, 2> stopping = stopping_impulses(a, b, manifold);
  const double total = stopping[0] + stopping[1];
  if (total == 0) {
    return 0;
  }
  const auto mean = [&](const std::array<double, 2>& levers) {
    return (stopping[0] * levers[0] + stopping[1] * levers[1]) / total;
  };

  const double impulse = (1 + restitution) * total;
  a.push(manifold.normal, mean(a.normal_lever), -impulse);
  b.push(manifold.normal, mean(b.normal_lever), impulse);
  if (friction == 0) {
    return impulse;
  }

  const Vec2 tangent = perpendicular(manifold.normal);
  const double lever_a = mean(a.tangent_lever);
  const double lever_b = mean(b.tangent_lever);
  const double slip = a.speed_along(tangent, lever_a) - b.speed_along(tangent, lever_b);
  const double grip =
      std::clamp(slip / (a.response(lever_a, lever_a) + b.response(lever_b, lever_b)),
                 -friction * impulse, friction * impulse);
  a.push(tangent, lever_a, -grip);
  b.push(tangent, lever_b, grip);
  return impulse;
}

bool drifts(const MovingBody& moving) {
  const bool waits = moving.profile->motion == Motion::dynamic && !is_pushable(moving);
  return waits || moving.leg.drift != Vec2{} || moving.leg.spin_drift != 0;
}

/// A waiting body's path is a wall to others, but it still takes its share of momentum.
Side true_side(Side side, const MovingBody& moving) {
  if (moving.profile->motion == Motion::dynamic) {
    side.velocity += moving.leg.drift;
    side.spin += moving.leg.spin_drift;
    side.inverse_mass = moving.profile->inverse_mass;
    side.inverse_inertia = moving.profile->inverse_inertia;
  }
  return side;
}

void set_velocities(MovingBody& moving, const Side& path, const Side& truth) {
  if (moving.profile->motion == Motion::dynamic) {
    moving.leg.segment.velocity = path.velocity;
    moving.leg.segment.spin = path.spin;
    moving.leg.drift = truth.velocity - path.velocity;
    moving.leg.spin_drift = truth.spin - path.spin;
  }
}

double fastest_approach(const MovingBody& a, const MovingBody& b, const Centres& centres,
                        const Manifold& manifold, double time) {
  double fastest = -infinity;
  for (const ManifoldPoint& point : std::span(manifold.points).first(manifold.count)) {
    fastest = std::max(fastest, approach_speed(a, b, centres, point.point, manifold.normal, time));
  }
  return fastest;
}

void pass_on_burden(MovingBody& a, MovingBody& b) {
  constexpr double heaviest = 1e6;
  const auto burden_after = [&](const MovingBody& moving, const MovingBody& other) {
    return static_cast<float>(
        std::clamp(burden_from(other, moving), double{moving.leg.burden}, heaviest));
  };
  std::tie(a.leg.burden, b.leg.burden) = std::pair(burden_after(a, b), burden_after(b, a));
}

/// For the rest of the tick, a body that has landed on something firm stops falling into it.
void settle(MovingBody& moving, const MovingBody& support, Vec2 toward_support) {
  if (!is_pushable(moving) || (is_pushable(support) && support.leg.skin == 0)) {
    return;
  }
  Vec2& acceleration = moving.leg.segment.acceleration;
  acceleration -= std::max(dot(acceleration, toward_support), 0.0) * toward_support;
  moving.leg.skin = std::max(moving.leg.skin, least_skin(moving.profile->measures()));
}

}  // namespace

void shove(MovingBody& yielding, const MovingBody& other, const Manifold& manifold, double time) {
  const bool is_a = yielding.id < other.id;
  const MovingBody& a = is_a ? yielding : other;
  const MovingBody& b = is_a ? other : yielding;
  const double approach = std::max(fastest_approach(a, b, {a, b, time}, manifold, time), 0.0);
  const Vec2 change = (is_a ? -approach : approach) * manifold.normal;
  yielding.leg.segment.velocity += change;
  yielding.leg.drift -= change;
}

Impact strike(MovingBody& a, MovingBody& b, const Manifold& manifold, double time, bool may_bounce,
              const Rules& rules) {
  const Centres centres(a, b, time);
  const double approach = fastest_approach(a, b, centres, manifold, time);
  const bool bounces = may_bounce && !rests(a, b, manifold.normal, approach, rules);
  const double restitution = bounces ? restitution_of(a, b) : 0;
  const double friction = friction_of(a, b);

  // The paths must part whatever happens, but only true velocities carry momentum.
  Side path_a = side_of(a, centres.a, manifold, time);
  Side path_b = side_of(b, centres.b, manifold, time);
  Side true_a = true_side(path_a, a);
  Side true_b = true_side(path_b, b);
  double impulse = 0;
  if (is_pushable(a) || is_pushable(b)) {
    impulse = exchange_momentum(path_a, path_b, manifold, restitution, friction);
  }
  if (drifts(a) || drifts(b)) {
    impulse = exchange_momentum(true_a, true_b, manifold, restitution, friction);
  } else {
    true_a = path_a;
    true_b = path_b;
  }
  set_velocities(a, path_a, true_a);
  set_velocities(b, path_b, true_b);

  if (!bounces) {
    pass_on_burden(a, b);
    settle(a, b, manifold.normal);
    settle(b, a, -manifold.normal);
  }
  return {impulse, bounces};
}

}  // namespace foretick::detail
