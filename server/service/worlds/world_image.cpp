#include "service/worlds/world_image.hpp"

#include "foretick/io/snapshot.hpp"
#include "foretick/wire/messages.hpp"
#include "foretick/wire/snapshot_file.hpp"
#include "foretick/wire/wording.hpp"
#include "output/text.hpp"
#include "service/worlds/memory_account.hpp"

namespace foretick::server {
namespace {

World restored_world(const SnapshotPieces& pieces, const Options& options) {
  std::string bytes;
  for (const std::string& piece : pieces) {
    bytes += piece;
  }
  return io::within("snapshot", [&] {
    io::check_snapshot_counts(bytes, options.limits);
    return World::restore(io::decode_snapshot(bytes), options);
  });
}

v1::Entity kind_message(const io::Kind& kind) {
  v1::Entity message = io::to_message(kind.entity);
  message.clear_id();
  if (!kind.has_shape) {
    message.clear_shape();
  }
  return message;
}

}  // namespace

io::Scene read_scene(const v1::Scene* scene, const SnapshotPieces& snapshot,
                     const io::KindMessages& kinds, const Options& options) {
  if ((scene == nullptr) == snapshot.empty()) {
    io::refuse("", R"(give exactly one of "scene" and "snapshot")");
  }
  if (scene == nullptr) {
    return {restored_world(snapshot, options), io::from_message(kinds), true};
  }

  if (!kinds.empty()) {
    io::refuse("kinds", "goes with a snapshot; a scene holds its own");
  }
  return io::within("scene", [&] { return io::from_message(*scene, options); });
}

v1::Window completed(v1::Window window) {
  window.set_past_ms(window.has_past_ms() ? window.past_ms() : 250);
  window.set_future_ms(window.has_future_ms() ? window.future_ms() : 1000);
  return window;
}

Window window_for(Duration past, Duration future, const ServiceLimits& limits) {
  return {
      past, future,
      std::min(limits.max_world_memory_mib * (mebibyte / 2), 2 * limits.max_memory_mib * mebibyte)};
}

WorldState start_world(std::shared_ptr<const Charter> charter, const World& world, Tick tick,
                       const ServiceLimits& limits, const StopCheck& stop, GrowthCheck growth) {
  Timeline timeline(world,
                    window_for(Milliseconds(charter->window.past_ms()),
                               Milliseconds(charter->window.future_ms()), limits),
                    stop, {}, std::move(growth));
  while (timeline.tick() < tick) {
    timeline.advance();
  }
  timeline.set_stop_check({});
  return {std::move(charter), std::move(timeline)};
}

SnapshotPieces pieces_of(const Snapshot& snapshot) {
  const std::string bytes = io::encode_snapshot(snapshot);
  SnapshotPieces pieces;
  for (std::size_t offset = 0; offset < bytes.size(); offset += mebibyte) {
    pieces.Add(bytes.substr(offset, mebibyte));
  }
  return pieces;
}

v1::CreateWorldRequest image_of(const WorldState& state, bool with_past) {
  const Timeline& timeline = state.timeline;
  v1::CreateWorldRequest image;
  image.set_world(state.charter->name);
  *image.mutable_window() = state.charter->window;
  image.set_tick(timeline.tick());
  image.set_hash(hash_text(timeline.hash()));
  if (const v1::Rules& rules = state.charter->rules.message; !rules.plugins().empty()) {
    *image.mutable_rules() = rules;
  }
  for (const auto& [name, kind] : state.charter->kinds) {
    (*image.mutable_kinds())[name] = kind_message(kind);
  }

  const Ticks start{with_past ? timeline.first_tick() - timeline.tick() : 0};
  *image.mutable_snapshot() = pieces_of(timeline.world(start).snapshot());
  return image;
}

}  // namespace foretick::server
