#include "state/contact.hpp"

#include <algorithm>

#include "state/ranges.hpp"

namespace foretick::detail {

SharedContacts share(std::vector<Contact> sorted) {
  if (sorted.empty()) {
    static const ContactList none;
    return {std::shared_ptr<void>(), &none};
  }
  return std::make_shared<ContactList>(std::move(sorted));
}

Contact contact_for(const SensorOverlap& overlap) {
  const auto [owner, other, part] = overlap;
  return owner > other ? Contact{.a = owner, .b = other, .piece_a = part}
                       : Contact{.a = other, .b = owner, .piece_b = part};
}

SensorOverlap overlap_in(const Contact& sensed) {
  return sensed.piece_a != no_index
             ? SensorOverlap{sensed.a, sensed.b, static_cast<std::uint16_t>(sensed.piece_a)}
             : SensorOverlap{sensed.b, sensed.a, static_cast<std::uint16_t>(sensed.piece_b)};
}

Event end_of(const Contact& contact) {
  if (!is_sensed(contact)) {
    return {.type = EventType::end, .a = contact.a, .b = contact.b};
  }
  const auto [owner, other, part] = overlap_in(contact);
  return {.type = EventType::end, .a = owner, .b = other, .part_a = part, .sensed = true};
}

std::span<const Contact> contacts_between(std::span<const Contact> sorted, IdPair ids) {
  const auto run = std::ranges::equal_range(sorted, ids, {}, ids_of);
  return {run.begin(), run.end()};
}

void sort_contacts(std::vector<Contact>& contacts) {
  if (!std::ranges::is_sorted(contacts, {}, ids_of)) {
    std::ranges::stable_sort(contacts, {}, ids_of);
  }
}

bool has_sound_manifold(const Contact& contact) {
  const auto [first, second] = contact.points;
  const auto numbers = {first.lever,      first.separation,         first.impulse,
                        second.lever,     second.separation,        second.impulse,
                        contact.normal_x, contact.normal_y,         contact.reach,
                        contact.overlap,  contact.friction_impulse, contact.spring_depth,
                        contact.carried};
  const bool has_unit_normal = std::abs(length({contact.normal_x, contact.normal_y}) - 1) < 1e-3;
  return std::ranges::all_of(numbers, [](float number) { return std::isfinite(number); }) &&
         contact.overlap >= 0 && contact.count <= contact.points.size() &&
         (contact.shapes == 0 || (contact.count > 0 && has_unit_normal));
}

bool has_sound_ends(const Contact& contact) {
  return contact.a < contact.b || (is_sensed(contact) && contact.a < id_limit &&
                                   contact == contact_for(overlap_in(contact)));
}

std::uint64_t hash_of(const Contact& contact) {
  Digest digest;
  for (const std::uint64_t word : std::bit_cast<Contact::Bits>(contact)) {
    digest.add(word);
  }
  return digest.value();
}

}  // namespace foretick::detail
