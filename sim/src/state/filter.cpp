#include "state/filter.hpp"

#include <algorithm>

#include "math/digest.hpp"

namespace foretick::detail {

LayerSet::LayerSet(const std::optional<std::vector<std::string>>& names) : has_all_(!names) {
  if (!names) {
    return;
  }
  for (const std::string& name : *names) {
    sorted_keys_.push_back(digest_of(name));
  }
  std::ranges::sort(sorted_keys_);
}

Filter::Filter(const EntitySpec& spec)
    : class_key(
          digest_of(spec.layer, spec.collides_with, spec.collidable, spec.motion == Motion::fixed)),
      group(spec.group),
      collidable(spec.collidable),
      is_static(spec.motion == Motion::fixed),
      layer(digest_of(spec.layer)),
      accepts(spec.collides_with) {}

}  // namespace foretick::detail
