#include "state/filter.hpp"

#include <algorithm>

#include "math/digest.hpp"
#include "math/sort.hpp"

namespace foretick::detail {

LayerSet::LayerSet(const std::optional<std::vector<std::string>>& names) {
  if (!names) {
    return;
  }

  std::vector<LayerKey> keys;
  for (const std::string& name : *names) {
    keys.push_back(digest_of(name));
  }
  unstable_sort(keys);
  sorted_keys_ = std::make_shared<const std::vector<LayerKey>>(std::move(keys));
}

Filter::Filter(const EntitySpec& spec, const Part& part)
    : group(spec.group),
      collidable(spec.collidable),
      is_static(spec.motion == Motion::fixed),
      is_sensor_part(part.sensor) {
  const std::string& name = part.layer ? *part.layer : spec.layer;
  const auto& accepted = part.collides_with ? part.collides_with : spec.collides_with;
  class_key = digest_of(name, accepted, collidable, is_static);
  layer = digest_of(name);
  accepts = LayerSet(accepted);
}

bool Filter::has_layer(LayerKey wanted) const {
  return parts ? std::ranges::count(parts->distinct, wanted, &Filter::layer) > 0 : layer == wanted;
}

bool any_parts_pair(const Filter& a, const Filter& b) {
  if (a.parts) {
    return std::ranges::any_of(a.parts->distinct,
                               [&](const Filter& part) { return classes_pair(part, b); });
  }
  return std::ranges::any_of(b.parts->distinct,
                             [&](const Filter& part) { return classes_pair(a, part); });
}

}  // namespace foretick::detail
