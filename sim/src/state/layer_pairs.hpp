#pragma once

#include <optional>
#include <span>
#include <vector>

#include "foretick/settings.hpp"
#include "state/filter.hpp"
#include "state/material.hpp"

namespace foretick::detail {

/// The restitution and friction that a world's settings give to pairs of layers.
class LayerPairs {
 public:
  /// Throws Error{invalid_argument} for a bad value, or a pair that is given twice.
  explicit LayerPairs(std::span<const LayerPair> pairs);

  [[nodiscard]] bool empty() const { return entries_.empty(); }

  /// `material`, with the values that are given for these two layers in place of its own.
  [[nodiscard]] Material applied_to(Material material, LayerKey a, LayerKey b) const;

  /// The greatest that is given for any pair with this layer, or 0.
  [[nodiscard]] double most_restitution(LayerKey layer) const;

  /// It does not depend on the order that the pairs, or their two layers, were given in.
  [[nodiscard]] std::uint64_t digest() const;

 private:
  struct Entry {
    std::pair<LayerKey, LayerKey> layers;
    std::optional<double> restitution;
    std::optional<double> friction;
    double most_restitution = 0;  ///< Of this entry, and the later ones of the same first layer.
  };

  std::vector<Entry> entries_;  // Each pair both ways round, sorted.
};

}  // namespace foretick::detail
