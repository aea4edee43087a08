// What is left of a blow from above when the passes run out goes straight into the ground, as in
// Guendelman, Bridson and Fedkiw's shock propagation. It would else load the springs of a wall, and
// come back.

#include <algorithm>

#include "dynamics/solver/blow.hpp"
#include "math/sort.hpp"

namespace foretick::detail::solver {

void Blow::mark_bed(const SolverBody& a, const SolverBody& b) {
  const Link& link = links_.back();
  const Vec2 normal = link.constraint->normal();
  const bool b_is_upper = dot(normal, (is_movable(a) ? a : b).acceleration) < 0;
  const SolverBody& upper = b_is_upper ? b : a;
  if (is_movable(upper)) {
    const Vec2 up = b_is_upper ? normal : -normal;
    beds_.push_back({static_cast<std::uint32_t>(links_.size() - 1), b_is_upper ? link.a : link.b,
                     b_is_upper ? link.b : link.a, up, upper.height, dot(up, upper.velocity)});
  }
}

void Blow::ground_beds() {
  unstable_sort(beds_, {}, [](const Bed& bed) { return std::pair(bed.height, bed.link); });
  is_grounded_.assign(changes_.size(), 0);
  is_grounded_.back() = 1;

  for (const Bed& bed : beds_) {
    if (is_grounded_[bed.lower] == 0) {
      continue;
    }
    is_grounded_[bed.upper] = 1;
    const Link& link = links_[bed.link];
    const auto excess_at = [&](std::size_t point) {
      return -(speed_of(link, point, changes_) + link.allowed[point]);
    };

    // It is only ever slowed, so this adds no energy.
    Vec2& change = changes_[bed.upper].linear;
    const double falling = -(bed.rising + dot(bed.up, change));
    change += std::max(std::min((excess_at(0) + excess_at(1)) / 2, falling), 0.0) * bed.up;
  }
}

}  // namespace foretick::detail::solver
