#pragma once

// What a contact takes over from the same manifold of the last tick.

#include <algorithm>

#include "dynamics/policy.hpp"
#include "dynamics/solver/constraint.hpp"

namespace foretick::detail {

/// The contact of the same two pieces, or null. Intricate shapes have thousands, in order unless
/// they also touch across a seam, where a miss only costs a warm start.
inline const Contact* find_predecessor(std::span<const Contact> stored, const Contact& contact) {
  const auto pieces_in = [](const Contact& each) { return std::pair(each.piece_a, each.piece_b); };
  constexpr std::size_t few = 8;
  auto found = stored.begin();
  for (std::size_t left = stored.size(); left > few; left -= left / 2) {
    const auto middle = found + static_cast<std::ptrdiff_t>(left / 2);
    found = pieces_in(*middle) <= pieces_in(contact) ? middle : found;
  }
  const auto end = found + std::min<std::ptrdiff_t>(few, stored.end() - found);
  found = std::ranges::find(found, end, pieces_in(contact), pieces_in);
  return found != end ? &*found : nullptr;
}

inline void inherit_impulses(const Contact& last, Contact& contact) {
  for (std::size_t i = 0; i < contact.count; ++i) {
    for (std::size_t old = 0; old < 2; ++old) {
      if (last.features[old] == contact.features[i] && last.points[old].impulse > 0) {
        contact.points[i].impulse = last.points[old].impulse;
        contact.friction_impulse = last.friction_impulse;
      }
    }
  }
}

/// The overlap of a manifold that is now `depth` deep, if nothing weighs on it. Parting a crowd
/// presses some of it together, and that must not spring back.
inline double unloaded_overlap(const Contact& last, double depth) {
  return last.parted ? depth - last.spring_depth : std::min(double{last.overlap}, depth);
}

/// The same under a load. It only shrinks, or a heap would take its own weight for overlap and sink
/// through itself. In a crowd, which may be too jammed to part, a shallow one also passes to the
/// springs. Deep ones would add up along a chain of bodies, and launch the last.
inline double loaded_overlap(const Contact& last, double depth, const PairTerms& terms) {
  constexpr double thicknesses_a_tick = 0.02;
  const bool passes = terms.is_in_crowd && last.overlap < terms.thickness / 4;
  const double most = last.overlap - (passes ? thicknesses_a_tick * terms.thickness : 0);
  return std::min(most, depth - last.spring_depth);
}

/// Whether a new manifold owes its depth to the two being pressed or thrown together.
inline bool was_pressed(const Constraint& constraint, const PairTerms& terms, double dt) {
  const double depth = -constraint.gap();
  if (terms.settling > 0) {
    return terms.is_in_crowd || (terms.either_rests && depth <= terms.contact_margin);
  }
  constexpr double most_ticks_to_sink = 1000;
  const double speed = std::abs(constraint.approach()) + std::abs(constraint.tangent.speed);
  return terms.is_in_crowd && speed * dt * most_ticks_to_sink > depth;
}

/// How much of a manifold's depth comes from being placed there. `last` may be null.
inline float inherited_overlap(const Constraint& constraint, const Contact* last,
                               const PairTerms& terms, double dt) {
  const double depth = -constraint.gap();
  if (depth <= 0 || (terms.is_in_crowd && last != nullptr && last->overlap == 0 && !last->parted)) {
    return 0;
  }

  double placed = 0;
  if (last == nullptr) {
    placed = was_pressed(constraint, terms, dt) ? 0 : depth;
  } else if (!terms.is_in_crowd &&
             depth > last->overlap + last->spring_depth + terms.contact_margin) {
    placed = depth - last->spring_depth;  // A command or an impact put it there.
  } else {
    placed =
        terms.settling > 0 ? loaded_overlap(*last, depth, terms) : unloaded_overlap(*last, depth);
  }

  // Outside a crowd, nothing presses a pair half-way through each other.
  const double beyond_pressing = terms.is_in_crowd ? 0 : depth - terms.thickness / 2;
  return static_cast<float>(std::max({0.0, placed, beyond_pressing}));
}

}  // namespace foretick::detail
