#pragma once

#include <array>
#include <bit>
#include <memory>
#include <span>

#include "math/vec.hpp"
#include "state/pair_list.hpp"

namespace foretick::detail {

/// The impulses that one contact point ended a tick with, for the solver to start the next from.
struct StoredImpulse {
  std::uint32_t feature = 0;
  float normal = 0;
  float tangent = 0;
};

/// A pair that has had its `begin` and not yet its `end`. A pair that rests has one of these for
/// each manifold.
struct Contact {
  EntityId a = 0;  ///< The lower id.
  EntityId b = 0;
  std::uint32_t piece_a = no_index;  ///< `no_index` when the solver has not seen the pair.
  std::uint32_t piece_b = no_index;
  double overlap = 0;  ///< What is left of the depth that the two were placed in each other with.
  double spring_depth = infinity;  ///< See `SolverContact`.
  std::array<StoredImpulse, 2> impulses{};

  /// Equality of bits, so that 0 and -0 differ, as they do in a hash.
  friend bool operator==(const Contact& x, const Contact& y) {
    using Bits = std::array<std::uint64_t, 8>;
    return std::bit_cast<Bits>(x) == std::bit_cast<Bits>(y);
  }
};

/// Sorted by (a, b).
using ContactList = PairList<Contact>;
using SharedContacts = std::shared_ptr<const ContactList>;

[[nodiscard]] SharedContacts share(std::vector<Contact> sorted);

/// The run of `sorted` that belongs to one pair.
[[nodiscard]] std::span<const Contact> contacts_between(std::span<const Contact> sorted,
                                                        IdPair ids);

/// Puts contacts in the order of a list, keeping each pair's own in the order that they have.
void sort_contacts(std::vector<Contact>& contacts);

[[nodiscard]] std::uint64_t hash_of(const Contact& contact);

}  // namespace foretick::detail
