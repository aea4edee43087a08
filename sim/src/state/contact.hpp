#pragma once

#include <array>
#include <bit>
#include <memory>
#include <span>

#include "foretick/event.hpp"
#include "math/vec.hpp"
#include "state/pair_list.hpp"

namespace foretick::detail {

/// One point of a contact's manifold.
struct ContactPointState {
  float lever = 0;       ///< The arm from the guest's centre of mass, crossed with the normal.
  float separation = 0;  ///< Negative where the two overlap.
  float impulse = 0;     ///< What the solver ended with, for it to start the next tick from.
};

/// A manifold between two entities that touch, or are near enough for the solver to watch. A pair
/// that has none, as one that cannot push, has a single contact with no points.
///
/// The manifold is kept while the pair barely moves. It is given in the frame of the *host*, which
/// is the larger of the two, and about the centre of the smaller, the *guest*, so that floats hold
/// it however large a floor is.
struct Contact {
  EntityId a = 0;  ///< The lower id, unless it `is_sensed`.
  EntityId b = 0;
  std::uint32_t piece_a = no_index;
  std::uint32_t piece_b = no_index;

  // How the guest stood to the host when the manifold was made.
  Vec2 offset{};  ///< From one centre of mass to the other.
  double turn = 0;
  std::uint32_t shapes = 0;  ///< A digest of the two profiles, or 0 if it must be made afresh.

  float normal_x = 0;  ///< From `a` toward `b`.
  float normal_y = 0;
  float reach = 0;  ///< From the guest's centre to its surface, along the normal.
  std::array<ContactPointState, 2> points{};
  std::array<std::uint16_t, 2> features{};
  float friction_impulse = 0;

  float overlap = 0;  ///< What is left of the depth that the two were placed in each other with.
  float spring_depth = 0;  ///< The depth that the solver left them with, without that overlap.

  std::uint16_t count = 0;  ///< Of points.
  bool touching = true;     ///< The pair has had its `begin`, and not yet its `end`.
  bool parted = false;      ///< The solver moved bodies of its group out of each other.

  /// All that it passed along the normal in the last tick in which the pair was awake, in the
  /// solver's unit: times the sum of the inverse masses.
  float carried = 0;

  using Bits = std::array<std::uint64_t, 14>;

  /// Equality of bits, so that 0 and -0 differ, as they do in a hash.
  friend bool operator==(const Contact& x, const Contact& y) {
    return std::bit_cast<Bits>(x) == std::bit_cast<Bits>(y);
  }
};

/// One sensor part's overlap with an entity.
struct SensorOverlap {
  EntityId owner = 0;
  EntityId other = 0;
  std::uint16_t part = 0;
};

/// Whether a contact stands for such an overlap. It then has no points, and has the higher id first
/// so that it is never taken for one of the pair's own. The owner's piece is the part's number.
[[nodiscard]] inline bool is_sensed(const Contact& contact) { return contact.a > contact.b; }

[[nodiscard]] Contact contact_for(const SensorOverlap& overlap);
[[nodiscard]] SensorOverlap overlap_in(const Contact& sensed);

/// The event with which a contact that touches ends, as a tick begins.
[[nodiscard]] Event end_of(const Contact& contact);

/// Sorted by (a, b).
using ContactList = PairList<Contact>;
using SharedContacts = std::shared_ptr<const ContactList>;

[[nodiscard]] SharedContacts share(std::vector<Contact> sorted);

/// The run of `sorted` that belongs to one pair.
[[nodiscard]] std::span<const Contact> contacts_between(std::span<const Contact> sorted,
                                                        IdPair ids);

/// Whether the contacts of one pair say that it has begun.
[[nodiscard]] inline bool are_touching(std::span<const Contact> of_pair) {
  return !of_pair.empty() && of_pair.front().touching;
}

/// Puts contacts in the order of a list, keeping each pair's own in the order that they have.
void sort_contacts(std::vector<Contact>& contacts);

/// Whether its numbers are such as a tick leaves, and can be read without harm.
[[nodiscard]] bool has_sound_manifold(const Contact& contact);

/// Whether its ids are in order, or it is just what `contact_for` makes.
[[nodiscard]] bool has_sound_ends(const Contact& contact);

[[nodiscard]] std::uint64_t hash_of(const Contact& contact);

}  // namespace foretick::detail
