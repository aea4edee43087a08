#pragma once

#include <algorithm>
#include <functional>

namespace foretick::detail {

/// As `std::ranges::sort`. The order that it leaves equal items in differs between platforms, so no
/// result may depend on that.
#if defined(__wasm__)
// Each use of the library's sort would add 3 KB to what a page downloads.
template <class Range, class Less = std::ranges::less, class Key = std::identity>
void unstable_sort(Range&& items, Less less = {}, Key key = {}) {
  std::ranges::make_heap(items, less, key);
  std::ranges::sort_heap(items, less, key);
}
#else
inline constexpr const auto& unstable_sort = std::ranges::sort;
#endif

/// Sorts a list, and keeps one item of each key.
template <class List, class Key = std::identity>
void sort_and_unique(List& items, Key key = {}) {
  unstable_sort(items, {}, key);
  items.erase(std::ranges::unique(items, {}, key).begin(), items.end());
}

}  // namespace foretick::detail
