#include "math/radix_sort.hpp"

namespace foretick::detail {

void radix_sort(Buffer<SortEntry>& entries, Buffer<SortEntry>& spare) {
  radix_sort_by(entries, spare, [](const SortEntry& entry) { return entry.key; });
}

}  // namespace foretick::detail
