#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "foretick/entity.hpp"

namespace foretick::detail {

/// A layer's name as a digest. A world-wide table of names would tie each entity to all others.
using LayerKey = std::uint64_t;

/// Some layers, or all of them.
class LayerSet {
 public:
  LayerSet() = default;
  explicit LayerSet(const std::optional<std::vector<std::string>>& names);

  [[nodiscard]] bool contains(LayerKey layer) const {
    return has_all_ || std::ranges::binary_search(sorted_keys_, layer);
  }

 private:
  bool has_all_ = true;
  std::vector<LayerKey> sorted_keys_;
};

/// Decides which entities an entity is tested against.
struct Filter {
  Filter() = default;
  explicit Filter(const EntitySpec& spec);

  std::uint64_t class_key = 0;  ///< Equal for filters that differ at most in `group`.
  std::int32_t group = 0;
  bool collidable = false;
  bool is_static = false;
  bool is_probe = false;  ///< It finds all that it accepts, whatever their own filters say.
  LayerKey layer = 0;
  LayerSet accepts;
};

/// Whether members of these two filters' classes pair, groups aside. Only `a` may be a probe.
[[nodiscard]] inline bool classes_pair(const Filter& a, const Filter& b) {
  if (a.is_probe) {
    return a.accepts.contains(b.layer);
  }
  return a.collidable && b.collidable && !(a.is_static && b.is_static) &&
         a.accepts.contains(b.layer) && b.accepts.contains(a.layer);
}

[[nodiscard]] inline bool may_pair(const Filter& a, const Filter& b) {
  return (a.group == 0 || a.group != b.group) && classes_pair(a, b);
}

}  // namespace foretick::detail
