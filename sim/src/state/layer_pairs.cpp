#include "state/layer_pairs.hpp"

#include <algorithm>
#include <map>

#include "math/digest.hpp"
#include "math/range_check.hpp"
#include "state/ranges.hpp"

namespace foretick::detail {
namespace {

void check_layer_pair(const LayerPair& pair) {
  check_name("a", pair.a);
  check_name("b", pair.b);
  check_material({}, {}, pair.restitution, pair.friction);
}

}  // namespace

LayerPairs::LayerPairs(std::span<const LayerPair> pairs) {
  if (pairs.size() > max_layer_pairs) {
    throw Error(ErrorCode::invalid_argument, "layer_pairs",
                "may list " + std::to_string(max_layer_pairs) + " pairs, not " +
                    std::to_string(pairs.size()));
  }

  std::map<std::pair<LayerKey, LayerKey>, const LayerPair*> sorted;
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    const LayerPair& pair = pairs[i];
    const std::string field = "layer_pairs[" + std::to_string(i) + "]";
    within_field(field, [&] { check_layer_pair(pair); });

    if (!sorted.insert({{digest_of(pair.a), digest_of(pair.b)}, &pair}).second) {
      throw Error(ErrorCode::invalid_argument, field,
                  "gives \"" + pair.a + "\" and \"" + pair.b + "\" a second time");
    }
    sorted.insert({{digest_of(pair.b), digest_of(pair.a)}, &pair});
  }

  for (const auto& [layers, pair] : sorted) {
    entries_.push_back({layers, pair->restitution, pair->friction, pair->restitution.value_or(0)});
  }
  for (std::size_t i = entries_.size(); i-- > 1;) {
    if (Entry& before = entries_[i - 1]; before.layers.first == entries_[i].layers.first) {
      before.most_restitution = std::max(before.most_restitution, entries_[i].most_restitution);
    }
  }
}

Material LayerPairs::applied_to(Material material, LayerKey a, LayerKey b) const {
  const auto found = std::ranges::lower_bound(entries_, std::pair(a, b), {}, &Entry::layers);
  if (found != entries_.end() && found->layers == std::pair(a, b)) {
    material.restitution = found->restitution.value_or(material.restitution);
    material.friction = found->friction.value_or(material.friction);
  }
  return material;
}

double LayerPairs::most_restitution(LayerKey layer) const {
  const auto first =
      std::ranges::lower_bound(entries_, std::pair(layer, LayerKey{0}), {}, &Entry::layers);
  return first != entries_.end() && first->layers.first == layer ? first->most_restitution : 0;
}

std::uint64_t LayerPairs::digest() const {
  Digest digest;
  for (const Entry& entry : entries_) {
    digest.add(entry.layers.first, entry.layers.second, entry.restitution, entry.friction);
  }
  return digest.value();
}

}  // namespace foretick::detail
