#include "state/filter.hpp"

#include <algorithm>

#include "math/digest.hpp"

namespace foretick::detail {

LayerSet::LayerSet(const std::optional<std::vector<std::string>>& names) {
  if (!names) {
    return;
  }
  sorted_keys_.emplace();
  for (const std::string& name : *names) {
    sorted_keys_->push_back(digest_of(name));
  }
  std::ranges::sort(*sorted_keys_);
}

bool LayerSet::contains(LayerKey layer) const {
  return !sorted_keys_ || std::ranges::binary_search(*sorted_keys_, layer);
}

Filter::Filter(const EntitySpec& spec)
    : class_key(
          digest_of(spec.layer, spec.collides_with, spec.collidable, spec.motion == Motion::fixed)),
      group(spec.group),
      collidable(spec.collidable),
      is_static(spec.motion == Motion::fixed),
      layer(digest_of(spec.layer)),
      accepts(spec.collides_with) {}

bool classes_pair(const Filter& a, const Filter& b) {
  return a.collidable && b.collidable && !(a.is_static && b.is_static) &&
         a.accepts.contains(b.layer) && b.accepts.contains(a.layer);
}

}  // namespace foretick::detail
