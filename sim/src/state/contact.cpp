#include "state/contact.hpp"

#include <algorithm>

namespace foretick::detail {

SharedContacts share(std::vector<Contact> sorted) {
  if (sorted.empty()) {
    static const ContactList none;
    return {std::shared_ptr<void>(), &none};
  }
  return std::make_shared<ContactList>(std::move(sorted));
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

std::uint64_t hash_of(const Contact& contact) {
  Digest digest;
  for (const std::uint64_t word : std::bit_cast<Contact::Bits>(contact)) {
    digest.add(word);
  }
  return digest.value();
}

}  // namespace foretick::detail
