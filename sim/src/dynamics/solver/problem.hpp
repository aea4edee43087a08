#pragma once

#include <cstdint>
#include <span>

#include "dynamics/solver/contact_solver.hpp"
#include "math/parallel.hpp"

namespace foretick::detail::solver {

/// The arguments of one call to the solver.
struct Problem {
  std::span<const SolverBody> bodies;
  std::span<const ContactRef> contacts;
  double dt = 0;
  std::span<SolverMotion> motions;
};

/// Indices of all the contacts of some groups, in rising order.
using ContactList = std::span<const std::uint32_t>;

/// Calls `work` with each index in [begin, end), in parallel if there are many.
template <class Work>
void for_each_index(std::size_t begin, std::size_t end, const Work& work) {
  constexpr std::size_t block_size = 1024;

  for_each_block(end - begin, block_size, [&](Block block) {
    for (std::size_t index = begin + block.begin; index < begin + block.end; ++index) {
      work(index);
    }
  });
}

/// An overlap this thin is not worth parting, and deeper ones are cleared by this much.
constexpr double parting_slop(const SolverContact& contact, double dt) {
  return contact.parting_speed * dt / 4096;
}

constexpr bool needs_parting(const SolverContact& contact, double dt) {
  return contact.overlap > parting_slop(contact, dt);
}

}  // namespace foretick::detail::solver
