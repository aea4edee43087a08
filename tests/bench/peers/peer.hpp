#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "workloads/workloads.hpp"

namespace foretick::bench {

enum class Features {
  bare,  ///< No sleep and no continuous collision, which only cost time in the sparse workloads.
  defaults,  ///< As the engine comes, with sleep as the workload says. No contacts are counted.
};

/// A workload in another engine.
class Peer {
 public:
  Peer() = default;
  virtual ~Peer() = default;
  Peer(const Peer&) = delete;
  Peer& operator=(const Peer&) = delete;

  virtual void step() = 0;

  /// The engine and its settings, such as "Chipmunk, tree".
  [[nodiscard]] virtual std::string name() const = 0;

  /// In id order. Only the ids, positions and angles are filled in.
  [[nodiscard]] virtual std::vector<EntityState> states() const = 0;

  /// The contacts that have begun between entities.
  [[nodiscard]] virtual std::size_t contacts_begun() const = 0;
};

[[nodiscard]] inline bool has_edge(const workloads::Workload& workload, Edge edge) {
  return workload.settings.bounds && workload.settings.bounds->edge == edge;
}

/// Gives each layer a bit, as peers' filters want.
class LayerBits {
 public:
  [[nodiscard]] unsigned own(const EntitySpec& entity) { return bit_of(entity.layer); }

  [[nodiscard]] unsigned accepted(const EntitySpec& entity) {
    unsigned bits = entity.collides_with ? 0 : ~0U;
    for (const std::string& layer : entity.collides_with.value_or(std::vector<std::string>{})) {
      bits |= bit_of(layer);
    }
    return bits;
  }

 private:
  unsigned bit_of(const std::string& layer) {
    auto place = std::ranges::find(layers_, layer);
    if (place == layers_.end()) {
      place = layers_.insert(place, layer);
    }
    return 1U << (place - layers_.begin());
  }

  std::vector<std::string> layers_;
};

}  // namespace foretick::bench
