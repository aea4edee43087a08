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

std::uint64_t hash_of(const Contact& contact) {
  Digest digest;
  for (const std::uint64_t word : std::bit_cast<Contact::Bits>(contact)) {
    digest.add(word);
  }
  return digest.value();
}

}  // namespace foretick::detail
