#pragma once

#include <algorithm>
#include <optional>
#include <tuple>
#include <vector>

#include "foretick/space.hpp"
#include "math/sort.hpp"

namespace foretick::detail {

/// By (distance, id). The rest settles ties between one entity's pieces or images, which are
/// visited in no set order.
inline bool is_before(const QueryHit& a, const QueryHit& b) {
  const auto key = [](const QueryHit& hit) {
    return std::tie(hit.distance, hit.id, hit.normal.x, hit.normal.y, hit.point.x, hit.point.y);
  };
  return key(a) < key(b);
}

inline void keep_first(std::optional<QueryHit>& first, const QueryHit& hit) {
  if (!first || is_before(hit, *first)) {
    first = hit;
  }
}

/// Keeps the first hit of each entity, and sorts those.
inline void sort_hits(std::vector<QueryHit>& hits) {
  unstable_sort(hits, [](const QueryHit& a, const QueryHit& b) {
    return a.id != b.id ? a.id < b.id : is_before(a, b);
  });
  hits.erase(std::ranges::unique(hits, {}, &QueryHit::id).begin(), hits.end());
  unstable_sort(hits, is_before);
}

}  // namespace foretick::detail
