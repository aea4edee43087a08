#pragma once

// A world as a `CreateWorld` request: what clients send, exports give and checkpoints hold.

#include "foretick/wire/messages.hpp"
#include "service/service_options.hpp"
#include "service/worlds/world_state.hpp"

namespace foretick::server {

using SnapshotPieces = google::protobuf::RepeatedPtrField<std::string>;

/// From a scene, which may be null, or from a snapshot and kinds. No mask may name a file.
[[nodiscard]] io::Scene read_scene(const v1::Scene* scene, const SnapshotPieces& snapshot,
                                   const io::KindMessages& kinds, const Options& options);

[[nodiscard]] io::Scene read_scene(const auto& request, const ServiceLimits& limits,
                                   const WorldRules& rules) {
  return read_scene(request.has_scene() ? &request.scene() : nullptr, request.snapshot(),
                    request.kinds(), {.limits = limits.world, .behaviors = rules.behaviors});
}

/// With defaults for what it leaves out.
[[nodiscard]] v1::Window completed(v1::Window window);

/// Its frames may take half of a world's memory, and are thinned before they are far over the
/// whole's.
[[nodiscard]] Window window_for(Duration past, Duration future, const ServiceLimits& limits);

/// A paused world that has stepped from `world` to `tick`.
[[nodiscard]] WorldState start_world(std::shared_ptr<const Charter> charter, const World& world,
                                     Tick tick, const ServiceLimits& limits, const StopCheck& stop,
                                     GrowthCheck growth);

/// A snapshot file, in pieces of at most 1 MiB.
[[nodiscard]] SnapshotPieces pieces_of(const Snapshot& snapshot);

/// Its snapshot is of the earliest kept tick if `with_past`.
[[nodiscard]] v1::CreateWorldRequest image_of(const WorldState& state, bool with_past);

}  // namespace foretick::server
