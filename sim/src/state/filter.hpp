#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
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
    return !sorted_keys_ || std::ranges::binary_search(*sorted_keys_, layer);
  }

 private:
  std::shared_ptr<const std::vector<LayerKey>> sorted_keys_;  // Null for all.
};

struct PartFilters;

/// Decides which entities an entity is tested against.
struct Filter {
  Filter() = default;
  explicit Filter(const EntitySpec& spec) : Filter(spec, {}) {}

  /// That of one part of the entity.
  Filter(const EntitySpec& spec, const Part& part);

  /// Itself, unless its parts have their own. A command may have taken that part away.
  [[nodiscard]] const Filter& of_part(std::uint16_t part) const;

  /// Whether any of the entity is on that layer.
  [[nodiscard]] bool has_layer(LayerKey wanted) const;

  std::uint64_t class_key = 0;  ///< Equal for filters that differ at most in `group`.
  std::int32_t group = 0;
  bool collidable = false;
  bool is_static = false;
  bool is_probe = false;  ///< It finds all that it accepts, whatever their own filters say.
  bool is_sensor_part = false;
  LayerKey layer = 0;
  LayerSet accepts;

  /// Null for most. Otherwise these stand for `layer` and `accepts`, and it pairs if any of them
  /// does.
  std::shared_ptr<const PartFilters> parts;
};

/// The filters of a compound's parts.
struct PartFilters {
  std::vector<Filter> distinct;
  std::vector<std::uint8_t> places;  ///< Among those, by part.
};

inline const Filter& Filter::of_part(std::uint16_t part) const {
  return parts && part < parts->places.size() ? parts->distinct[parts->places[part]] : *this;
}

/// `classes_pair`, if either has parts.
[[nodiscard]] bool any_parts_pair(const Filter& a, const Filter& b);

/// Whether members of these two filters' classes pair, groups aside. Only `a` may be a probe.
[[nodiscard]] inline bool classes_pair(const Filter& a, const Filter& b) {
  if (a.parts || b.parts) [[unlikely]] {
    return any_parts_pair(a, b);
  }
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
