#include "dynamics/solver/coloring.hpp"

#include <bit>

namespace foretick::detail::solver {

void Coloring::rebuild(const Problem& problem) {
  nodes_.assign(problem.bodies.size(), {});
  runs_.resize(problem.contacts.size());
  for (std::size_t index = 0; index < runs_.size(); ++index) {
    const ConstraintRef& contact = problem.contacts[index];
    const std::uint32_t color = contact.is_anchored()
                                    ? nodes_[contact.movable()].anchor_count++
                                    : take_color(nodes_[contact.a], nodes_[contact.b]);
    runs_[index] = run_index(color, contact.is_anchored(), contact.count);
  }
}

std::uint32_t Coloring::take_color(Node& a, Node& b) {
  constexpr std::uint32_t masked_colors = 32;
  const auto color = static_cast<std::uint32_t>(std::countr_one(a.colors | b.colors));
  if (color < masked_colors) {
    a.colors |= 1U << color;
    b.colors |= 1U << color;
    return color;
  }

  // A body with very many contacts takes the rest one after another.
  const std::uint32_t overflow = std::max(a.overflow_count, b.overflow_count);
  a.overflow_count = overflow + 1;
  b.overflow_count = overflow + 1;
  return masked_colors + overflow;
}

}  // namespace foretick::detail::solver
