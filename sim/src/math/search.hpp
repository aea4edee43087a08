#pragma once

#include <cstddef>
#include <functional>
#include <span>

namespace foretick::detail {

/// The last of some sorted items whose key is no more than `key`, or else the first. There must be
/// one. This binary search takes no branch on the keys, which would be mispredicted half of the
/// time.
template <class Item, class Key, class KeyOf>
const Item& last_up_to(std::span<const Item> items, Key key, KeyOf key_of) {
  const Item* last = items.data();
  for (std::size_t left = items.size(); left > 1; left -= left / 2) {
    last += std::invoke(key_of, last[left / 2]) <= key ? left / 2 : 0;
  }
  return *last;
}

}  // namespace foretick::detail
