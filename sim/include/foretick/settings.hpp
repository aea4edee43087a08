#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "foretick/behavior_registry.hpp"
#include "foretick/types.hpp"

namespace foretick {

/// What the bounds do to an entity that moves. Later releases may add values.
enum class Edge {
  bounce,   ///< Walls of the entity's own material. They mirror a kinematic entity.
  wrap,     ///< A torus: contacts reach across the seam.
  destroy,  ///< An entity is destroyed when its centre of mass leaves.
};

struct Bounds {
  Vec2 min{};
  Vec2 max{};
  Edge edge = Edge::bounce;

  friend bool operator==(const Bounds&, const Bounds&) = default;
};

/// How two layers meet, in place of what their own materials would give.
struct LayerPair {
  std::string a{};
  std::string b{};  ///< It may be the same, and the order does not matter.
  std::optional<double> restitution{};
  std::optional<double> friction{};

  friend bool operator==(const LayerPair&, const LayerPair&) = default;
};

/// The rules of a world. They are part of its state, so they are hashed and saved.
struct Settings {
  int tick_rate = 60;  ///< Ticks per second.
  Vec2 gravity{};
  std::uint64_t seed = 0;
  std::optional<Bounds> bounds{};
  bool sleep = true;                     ///< Whether entities at rest fall asleep.
  std::vector<LayerPair> layer_pairs{};  ///< Each pair at most once.

  friend bool operator==(const Settings&, const Settings&) = default;
};

/// A call that would pass one of these throws Error{limit_exceeded} and changes nothing. With the
/// defaults, that refusal fits in 2 GB of memory.
struct Limits {
  std::size_t max_entities = 2'000'000;
  std::size_t max_contacts = 1'000'000;      ///< At the end of a tick.
  std::size_t max_candidates = 16'000'000;   ///< Pairs that leave the grid in one tick.
  Tick max_horizon = 1'000'000;              ///< How many ticks a prediction may look ahead.
  std::size_t max_path_points = 10'000'000;  ///< In one prediction, over all its entities.
  std::size_t max_events = 2'000'000;        ///< In one prediction.
  std::size_t max_joints = 500'000;
};

/// What a world takes from the program that it runs in. It is neither hashed nor saved.
struct Options {
  /// The most threads to use; 0 works in the caller's oneTBB arena. To get more threads than
  /// cores, the program must also raise `tbb::global_control::max_allowed_parallelism`.
  int threads = 0;
  Limits limits{};
  BehaviorRegistry behaviors{};
};

}  // namespace foretick
