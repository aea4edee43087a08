// Making, listing, describing, restarting, exporting and deleting worlds.

#include <fmt/core.h>

#include "foretick/wire/messages.hpp"
#include "foretick/wire/wording.hpp"
#include "output/text.hpp"
#include "service/calls/arguments.hpp"
#include "service/calls/observations.hpp"
#include "service/worlds/world_image.hpp"

namespace foretick::server {
namespace {

void check_window_side(const char* field, double ms, const ServiceLimits& limits) {
  if (!(ms >= 0)) {
    io::refuse(field, fmt::format("must be 0 or more, not {}", ms));
  }
  if (ms > static_cast<double>(limits.max_window_ms)) {
    throw Error(ErrorCode::limit_exceeded, field,
                fmt::format("is {}, and max_window_ms is {}", ms, limits.max_window_ms));
  }
}

Tick starting_tick(const v1::CreateWorldRequest& request, const World& world,
                   const ServiceLimits& limits) {
  const Tick tick = request.has_tick() ? request.tick() : world.tick();
  if (tick < world.tick()) {
    io::refuse("tick", fmt::format("is {}, but the world starts at tick {}", tick, world.tick()));
  }
  check_steps("tick", tick - world.tick(), limits);
  return tick;
}

WorldState requested_world(const Call& call, const v1::CreateWorldRequest& request) {
  const ServiceLimits& limits = call.host.limits();
  const v1::Window window = completed(request.window());
  check_window_side("window.past_ms", window.past_ms(), limits);
  check_window_side("window.future_ms", window.future_ms(), limits);

  WorldRules rules = rules_for_request(request, call.host.rules());
  io::Scene scene = read_scene(request, limits, rules);
  auto charter = std::make_shared<const Charter>(Charter{.name = request.world(),
                                                         .kinds = std::move(scene.kinds),
                                                         .window = window,
                                                         .bytes = request.ByteSizeLong(),
                                                         .rules = std::move(rules)});
  WorldState state =
      start_world(std::move(charter), scene.world, starting_tick(request, scene.world, limits),
                  limits, call.stop, growth_check_for(limits));

  const std::string hash = hash_text(state.timeline.hash());
  if (!request.hash().empty() && request.hash() != hash) {
    throw CallError(Code::failed_precondition,
                    fmt::format("hash: the world has {} at tick {}, not {}", hash,
                                state.timeline.tick(), io::in_quotes(request.hash())));
  }
  return state;
}

void write_extent(std::span<const EntityState> states, v1::Area& message) {
  Area extent{states.front().position, states.front().position};
  for (const EntityState& state : states) {
    const Vec2 point = state.position;
    extent.min = {std::min(extent.min.x, point.x), std::min(extent.min.y, point.y)};
    extent.max = {std::max(extent.max.x, point.x), std::max(extent.max.y, point.y)};
  }
  write_area(extent, message);
}

void write_clock(const TickCounts& counts, v1::ClockStats& message) {
  message.set_ticks(counts.ticks);
  message.set_late_ticks(counts.late);
  message.set_dropped_ticks(counts.dropped);
}

}  // namespace

v1::CreateWorldResponse create_world(Call& call, const v1::CreateWorldRequest& request) {
  const StatePointer state = call.host.add(
      request.world(), [&] { return requested_world(call, request); }, call.stop);
  v1::CreateWorldResponse reply;
  reply.set_tick(state->timeline.tick());
  reply.set_hash(hash_text(state->timeline.hash()));
  if (const v1::Rules& rules = state->charter->rules.message; !rules.plugins().empty()) {
    *reply.mutable_rules() = rules;
  }
  return reply;
}

v1::ListWorldsResponse list_worlds(Call& call, const v1::ListWorldsRequest& /*request*/) {
  call.host.await_loads(call.stop);
  v1::ListWorldsResponse reply;
  for (const auto& [name, place] : call.host.all()) {
    v1::WorldSummary& summary = *reply.add_worlds();
    summary.set_world(name);
    if (const auto* unloaded = std::get_if<UnloadedWorld>(&place)) {
      summary.set_failure(unloaded->status.message);
      continue;
    }
    const StatePointer state = std::get<std::shared_ptr<HostedWorld>>(place)->state();
    summary.set_tick(state->timeline.tick());
    summary.set_running(state->running);
    summary.set_failure(state->failure);
  }
  return reply;
}

v1::GetWorldResponse get_world(Call& call, const v1::GetWorldRequest& request) {
  const std::shared_ptr<HostedWorld> world = call.world(request.world());
  const StatePointer state = world->state();
  const Timeline& timeline = state->timeline;

  v1::GetWorldResponse reply;
  reply.set_tick(timeline.tick());
  reply.set_hash(hash_text(timeline.hash()));
  reply.set_running(state->running);
  reply.set_failure(state->failure);
  reply.set_first_tick(timeline.first_tick());
  reply.set_last_tick(timeline.last_tick());
  if (const std::optional<Error> failure = timeline.failure()) {
    reply.set_future_failure(failure->what());
  }
  *reply.mutable_settings() = io::to_message(timeline.settings());
  *reply.mutable_window() = state->charter->window;
  *reply.mutable_rules() = state->charter->rules.message;
  reply.set_memory(state->memory_bytes());
  reply.set_warning(state->charter->warning);
  reply.set_version(state->version);
  reply.set_can_restart(state->charter->origin.has_value());
  write_clock(world->tick_counts(), *reply.mutable_clock());

  const std::vector<EntityState> states = timeline.states();
  reply.set_entity_count(static_cast<std::uint32_t>(states.size()));
  reply.set_joint_count(static_cast<std::uint32_t>(timeline.world().joint_count()));
  if (!states.empty()) {
    write_extent(states, *reply.mutable_extent());
  }
  return reply;
}

v1::DeleteWorldResponse delete_world(Call& call, const v1::DeleteWorldRequest& request) {
  const auto if_version =
      request.has_if_version() ? std::optional(request.if_version()) : std::nullopt;
  call.host.remove(request.world(), if_version, call.stop);
  return {};
}

v1::RestartWorldResponse restart_world(Call& call, const v1::RestartWorldRequest& request) {
  const auto charter = std::make_shared<Charter>(*call.world(request.world())->state()->charter);
  const std::optional<World>& origin = charter->origin;
  if (!origin) {
    throw CallError(Code::failed_precondition,
                    "world: only `foretick view` keeps a scene to restart from");
  }
  charter->instance = first_version();

  // All that can take long or be stopped comes before the old world goes.
  const ServiceLimits& limits = call.host.limits();
  const WorldState fresh =
      start_world(charter, *origin, origin->tick(), limits, call.stop, growth_check_for(limits));
  call.host.facilities().memory.check_room_for(fresh.memory_bytes());
  call.host.remove(request.world(), std::nullopt, call.stop);
  const StatePointer state = call.host.add(request.world(), [&] { return WorldState(fresh); }, {});

  v1::RestartWorldResponse reply;
  reply.set_tick(state->timeline.tick());
  reply.set_hash(hash_text(state->timeline.hash()));
  return reply;
}

v1::ExportWorldResponse export_world(Call& call, const v1::ExportWorldRequest& request) {
  WorldState state = *call.world(request.world())->state();
  state.timeline.set_stop_check(call.stop);

  // The two messages share their field numbers, so that clients can do the reverse of this.
  v1::ExportWorldResponse reply;
  reply.ParseFromString(image_of(state, request.with_past()).SerializeAsString());
  return reply;
}

}  // namespace foretick::server
