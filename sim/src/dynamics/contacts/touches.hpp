#pragma once

// Where entities touch between two ticks. A stored manifold is of the start of the last tick, and
// some contacts have none, so these are found afresh.

#include "dynamics/bodies/pairing.hpp"
#include "narrowphase/manifold.hpp"

namespace foretick::detail {

using EntityFinder = FunctionRef<EntityView(EntityId)>;

/// An entity or a wall as it stands, with no motion.
[[nodiscard]] MovingBody standing_body(EntityId id, EntityFinder find, const Rules& rules);

/// Of two standing bodies, `a` having the lower id.
[[nodiscard]] std::vector<Manifold> touching_manifolds(const MovingBody& a, const MovingBody& b,
                                                       const Rules& rules);

/// What `World::contacts` gives for an entity that has these contacts.
[[nodiscard]] std::vector<Collision> collisions_in(std::vector<Contact> contacts, EntityId id,
                                                   EntityFinder find, const Rules& rules);

/// The same from anything that can `find` entities and visit their contacts.
template <class Entities>
std::vector<Collision> collisions_of(EntityId id, const Entities& world, const Rules& rules) {
  std::vector<Contact> contacts;
  world.for_each_contact_of(id, [&](const Contact& contact) { contacts.push_back(contact); });
  return collisions_in(
      std::move(contacts), id, [&](EntityId each) { return world.find(each); }, rules);
}

}  // namespace foretick::detail
