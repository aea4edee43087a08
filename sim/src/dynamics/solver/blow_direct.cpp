// How a blow is solved directly, for a group that is small enough.

#include "dynamics/impacts/complementarity.hpp"
#include "dynamics/solver/blow.hpp"
#include "math/assert.hpp"

namespace foretick::detail::solver {
namespace {

constexpr std::size_t most_links = 24;
static_assert(2 * most_links <= max_unknowns);

struct InverseMass {
  double linear = 0;
  double turning = 0;
};

/// How a unit impulse at a point pushes one of its two bodies.
struct End {
  std::uint32_t body = 0;
  Vec2 push{};
  double moment = 0;
};

using Ends = std::array<End, 2>;

double response_of(const Ends& row, const Ends& column, std::span<const InverseMass> masses) {
  double sum = 0;
  for (const End& first : row) {
    for (const End& second : column) {
      if (first.body == second.body) {
        const InverseMass& mass = masses[first.body];
        sum += mass.linear * dot(first.push, second.push) +
               mass.turning * (first.moment * second.moment);
      }
    }
  }
  return sum;
}

}  // namespace

// Passes are cheaper when they do, and a great mass ratio is what keeps them from it.
int Blow::converge_without_friction(int most_passes, double tolerance) {
  constexpr int passes_to_try = 16;
  const auto is_lopsided = [](const Link& link) {
    constexpr float least_even_share = 1.0F / 16;
    const float share = std::min(link.constraint->inverse_mass_a, link.constraint->inverse_mass_b);
    return share > 0 && share < least_even_share;
  };
  if (links_.size() > most_links || std::ranges::none_of(links_, is_lopsided)) {
    return converge(most_passes, tolerance);
  }
  const int tried = converge(passes_to_try, tolerance);
  if (tried < passes_to_try) {
    return tried;
  }
  solve_directly();
  return tried + converge(most_passes - tried, tolerance);
}

void Blow::solve_directly() {
  FORETICK_ASSERT(changes_.size() <= most_links + 2);
  std::array<InverseMass, most_links + 2> masses{};
  std::array<Ends, 2 * most_links> ends{};
  std::array<double, 2 * most_links> values{};
  std::size_t count = 0;

  std::ranges::fill(changes_, Velocity{});
  for (const Link& link : links_) {
    const Constraint& contact = *link.constraint;
    masses[link.a] = {contact.inverse_mass_a / link.mass, contact.inverse_inertia_a / link.mass};
    masses[link.b] = {contact.inverse_mass_b / link.mass, contact.inverse_inertia_b / link.mass};
    for (std::size_t i = 0; i < contact.count; ++i, ++count) {
      ends[count] = {End{link.a, -contact.normal(), -contact.points[i].lever_a},
                     End{link.b, contact.normal(), contact.points[i].lever_b}};
      values[count] = -(speed_of(link, i, changes_) + link.allowed[i]);
    }
  }

  solve_least_impulses(std::span(values).first(count), [&](std::size_t row, std::size_t column) {
    return response_of(ends[row], ends[column], masses);
  });

  count = 0;
  for (Link& link : links_) {
    link.impulse = {};
    for (std::size_t i = 0; i < link.constraint->count; ++i) {
      link.impulse[i] = values[count++] / link.mass;
    }
  }
  apply_impulses();
}

}  // namespace foretick::detail::solver
