#include "dynamics/impacts/momentum.hpp"

#include <algorithm>

#include "dynamics/impacts/complementarity.hpp"
#include "math/assert.hpp"

namespace foretick::detail {
namespace {

using PerPoint = std::array<double, 2>;

/// Friction acts where a manifold's impulse does.
struct Grip {
  double lever_a = 0;
  double lever_b = 0;
  double limit = 0;
  double impulse = 0;
};

double approach_at(std::span<const ImpactSide> sides, const ImpactManifold& manifold,
                   std::size_t point) {
  return sides[manifold.a].speed_along(manifold.normal, manifold.levers_a.normal[point]) -
         sides[manifold.b].speed_along(manifold.normal, manifold.levers_b.normal[point]);
}

PerPoint stopping_impulses(std::span<const ImpactSide> sides, const ImpactManifold& manifold) {
  const auto response = [&](std::size_t i, std::size_t j) {
    return sides[manifold.a].response(manifold.levers_a.normal[i], manifold.levers_a.normal[j]) +
           sides[manifold.b].response(manifold.levers_b.normal[i], manifold.levers_b.normal[j]);
  };
  if (response(0, 0) == 0) {
    return {};
  }
  if (manifold.count == 1) {
    return {std::max(approach_at(sides, manifold, 0), 0.0) / response(0, 0), 0};
  }
  return least_impulses({response(0, 0), response(0, 1), response(1, 1)},
                        {approach_at(sides, manifold, 0), approach_at(sides, manifold, 1)});
}

/// The change of approach at one point, for a unit impulse at another.
double coupling(std::span<const ImpactSide> sides, const ImpactManifold& first, std::size_t i,
                const ImpactManifold& second, std::size_t j) {
  const double alignment = dot(first.normal, second.normal);
  const auto through = [&](std::uint32_t side, const Levers& own, std::uint32_t other,
                           const Levers& others) {
    return side != other ? 0
                         : sides[side].inverse_mass * alignment +
                               sides[side].inverse_inertia * own.normal[i] * others.normal[j];
  };
  return (through(first.a, first.levers_a, second.a, second.levers_a) +
          through(first.b, first.levers_b, second.b, second.levers_b)) -
         (through(first.a, first.levers_a, second.b, second.levers_b) +
          through(first.b, first.levers_b, second.a, second.levers_a));
}

[[gnu::noinline]] void find_stopping_impulses(std::span<const ImpactSide> sides,
                                              std::span<const ImpactManifold> manifolds,
                                              std::span<PerPoint> stopping) {
  if (manifolds.size() == 1) {
    stopping[0] = stopping_impulses(sides, manifolds[0]);
    return;
  }
  std::array<std::pair<std::size_t, std::size_t>, max_unknowns> points;
  std::array<double, max_unknowns> values;
  std::size_t count = 0;
  for (std::size_t m = 0; m < manifolds.size(); ++m) {
    stopping[m] = {};
    for (std::size_t i = 0; i < manifolds[m].count; ++i) {
      if (coupling(sides, manifolds[m], i, manifolds[m], i) > 0) {
        points[count] = {m, i};
        values[count++] = approach_at(sides, manifolds[m], i);
      }
    }
  }

  solve_least_impulses(std::span(values).first(count), [&](std::size_t row, std::size_t column) {
    return coupling(sides, manifolds[points[row].first], points[row].second,
                    manifolds[points[column].first], points[column].second);
  });
  for (std::size_t row = 0; row < count; ++row) {
    stopping[points[row].first][points[row].second] = values[row];
  }
}

/// One for all, since unlike ones could together add energy.
double mean_restitution(std::span<const ImpactManifold> manifolds,
                        std::span<const PerPoint> stopping) {
  const double first = manifolds.front().restitution;
  double total = 0;
  double excess = 0;
  for (std::size_t m = 0; m < manifolds.size(); ++m) {
    total += stopping[m][0] + stopping[m][1];
    excess += (stopping[m][0] + stopping[m][1]) * (manifolds[m].restitution - first);
  }
  return excess == 0 ? first : first + excess / total;
}

Grip push_apart(std::span<ImpactSide> sides, ImpactManifold& manifold, const PerPoint& stopping,
                double restitution) {
  const double total = stopping[0] + stopping[1];
  manifold.impulse = (1 + restitution) * total;
  if (total == 0) {
    return {};
  }
  const auto mean = [&](const PerPoint& levers) {
    return (stopping[0] * levers[0] + stopping[1] * levers[1]) / total;
  };
  sides[manifold.a].push(manifold.normal, mean(manifold.levers_a.normal), -manifold.impulse);
  sides[manifold.b].push(manifold.normal, mean(manifold.levers_b.normal), manifold.impulse);
  return manifold.friction == 0
             ? Grip{}
             : Grip{mean(manifold.levers_a.tangent), mean(manifold.levers_b.tangent),
                    manifold.friction * manifold.impulse};
}

/// Returns the change of impulse, as a share of the most that it may be.
double rub(std::span<ImpactSide> sides, const ImpactManifold& manifold, Grip& grip) {
  if (grip.limit == 0) {
    return 0;
  }
  ImpactSide& a = sides[manifold.a];
  ImpactSide& b = sides[manifold.b];
  const Vec2 tangent = perpendicular(manifold.normal);
  const double slip = a.speed_along(tangent, grip.lever_a) - b.speed_along(tangent, grip.lever_b) -
                      manifold.surface_speed;
  const double response =
      a.response(grip.lever_a, grip.lever_a) + b.response(grip.lever_b, grip.lever_b);

  const double before = grip.impulse;
  grip.impulse = std::clamp(before + slip / response, -grip.limit, grip.limit);
  a.push(tangent, grip.lever_a, before - grip.impulse);
  b.push(tangent, grip.lever_b, grip.impulse - before);
  return std::abs(grip.impulse - before) / grip.limit;
}

void rub_all(std::span<ImpactSide> sides, std::span<const ImpactManifold> manifolds,
             std::span<Grip> grips) {
  constexpr int most_passes = 64;
  constexpr double settled = 1e-12;
  double change = 1;
  for (int pass = 0; pass < most_passes && change > settled; ++pass) {
    change = 0;
    for (std::size_t m = 0; m < manifolds.size(); ++m) {
      change = std::max(change, rub(sides, manifolds[m], grips[m]));
    }
  }
}

/// Takes back the impulses of an impact without a bounce, and finds them again under its friction.
void stop_again(std::span<ImpactSide> sides, std::span<ImpactManifold> manifolds,
                std::span<PerPoint> stopping) {
  for (std::size_t m = 0; m < manifolds.size(); ++m) {
    (void)push_apart(sides, manifolds[m], {-stopping[m][0], -stopping[m][1]}, 0);
  }
  find_stopping_impulses(sides, manifolds, stopping);
  for (std::size_t m = 0; m < manifolds.size(); ++m) {
    (void)push_apart(sides, manifolds[m], stopping[m], 0);
  }
}

[[gnu::noinline]] void exchange_together(std::span<ImpactSide> sides,
                                         std::span<ImpactManifold> manifolds) {
  static_assert(2 * max_impact_manifolds <= max_unknowns);
  FORETICK_ASSERT(manifolds.size() <= max_impact_manifolds);
  std::array<PerPoint, max_impact_manifolds> stopping;
  std::array<Grip, max_impact_manifolds> grips;

  find_stopping_impulses(sides, manifolds, stopping);
  const double restitution = mean_restitution(manifolds, stopping);
  bool rubs = false;
  for (std::size_t m = 0; m < manifolds.size(); ++m) {
    grips[m] = push_apart(sides, manifolds[m], stopping[m], restitution);
    rubs = rubs || grips[m].limit > 0;
  }

  // Friction would tip a box that lands flat into its floor. The two are found in turn, and each
  // turn takes energy out.
  constexpr int turns = 4;
  for (int turn = 0; rubs && turn < turns; ++turn) {
    rub_all(sides, manifolds, grips);
    if (restitution > 0) {
      return;
    }
    stop_again(sides, manifolds, stopping);
  }
}

/// Whether friction at one manifold may turn its bodies into each other again.
bool may_tip(const ImpactManifold& manifold) {
  return manifold.restitution == 0 && manifold.friction > 0 &&
         (manifold.count == 2 || manifold.levers_a.normal[0] != 0 ||
          manifold.levers_b.normal[0] != 0);
}

}  // namespace

void exchange_momentum(std::span<ImpactSide> sides, std::span<ImpactManifold> manifolds) {
  if (manifolds.size() > 1 || may_tip(manifolds.front())) [[unlikely]] {
    exchange_together(sides, manifolds);
    return;
  }
  ImpactManifold& only = manifolds.front();
  Grip grip = push_apart(sides, only, stopping_impulses(sides, only), only.restitution);
  (void)rub(sides, only, grip);
}

}  // namespace foretick::detail
