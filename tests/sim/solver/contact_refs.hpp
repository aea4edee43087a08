#pragma once

#include <vector>

#include "dynamics/solver/contact_solver.hpp"

namespace foretick::detail {

inline std::vector<ContactRef> refs_to(std::span<SolverContact> contacts, double dt) {
  std::vector<ContactRef> refs;
  for (SolverContact& contact : contacts) {
    refs.emplace_back(contact, dt);
  }
  return refs;
}

}  // namespace foretick::detail
