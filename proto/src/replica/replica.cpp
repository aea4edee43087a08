#include "foretick/io/replica.hpp"

#include <algorithm>
#include <charconv>
#include <utility>

#include "convert/command.hpp"
#include "foretick/io/snapshot.hpp"
#include "foretick/v1/service.pb.h"
#include "foretick/wire/wording.hpp"

namespace foretick::io {
namespace {

v1::FollowResponse decoded_update(std::string_view bytes) {
  v1::FollowResponse update;
  if (!update.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()))) {
    throw Error(ErrorCode::damaged_data, "", "the message is no FollowResponse");
  }
  return update;
}

BehaviorRegistry behaviors_for(const v1::Rules& servers, std::span<const GameRules> own) {
  if (servers.simulation_revision() != simulation_revision) {
    throw Error(ErrorCode::not_found, "rules",
                "the server has simulation revision " +
                    std::to_string(servers.simulation_revision()) + ", and this program has " +
                    std::to_string(simulation_revision));
  }

  BehaviorRegistry behaviors;
  for (const v1::Plugin& plugin : servers.plugins()) {
    const auto found = std::ranges::find_if(own, [&](const GameRules& rules) {
      return rules.name == plugin.name() && rules.version == plugin.version();
    });
    if (found == own.end()) {
      throw Error(ErrorCode::not_found, "rules",
                  "the world runs under version " + in_quotes(plugin.version()) + " of " +
                      in_quotes(plugin.name()) + ", which this program lacks");
    }
    behaviors.add(found->registry());
  }
  return behaviors;
}

Timeline timeline_from(const v1::FollowResponse& update, std::span<const GameRules> rules,
                       Duration future) {
  const Options options{.behaviors = behaviors_for(update.rules(), rules)};
  std::string file;
  for (const std::string& piece : update.snapshot()) {
    file += piece;
  }
  return Timeline(World::restore(decode_snapshot(file), options),
                  {.past = Ticks{update.past_ticks()}, .future = future});
}

void compare_hashes(const v1::FollowResponse& update, const Timeline& timeline) {
  Tick tick = update.tick() - update.hashes_size();
  for (const std::string& text : update.hashes()) {
    ++tick;
    std::uint64_t hash = 0;
    std::from_chars(text.data(), text.data() + text.size(), hash, 16);
    if (timeline.hash(Ticks{tick - timeline.tick()}) != hash) {
      throw Error(ErrorCode::conflict, "hashes",
                  "the server has another at tick " + std::to_string(tick));
    }
  }
}

ReplicaUpdate catch_up(const v1::FollowResponse& update, Timeline& timeline) {
  detail::MaskReader masks;
  ReplicaUpdate result{
      .from_snapshot = !update.snapshot().empty(),
      .running = update.running(),
      .hashes_checked = static_cast<std::size_t>(update.hashes_size()),
      .changes = timeline.submit(detail::from_message(update.commands(), {}, masks))};
  while (timeline.tick() < update.tick()) {
    std::ranges::copy(timeline.advance(), std::back_inserter(result.events));
  }
  compare_hashes(update, timeline);
  return result;
}

}  // namespace

Replica::Replica(std::string world, std::vector<GameRules> rules, Duration future)
    : world_(std::move(world)), rules_(std::move(rules)), future_(future) {}

std::string Replica::follow_request() {
  pieces_.clear();
  v1::FollowRequest request;
  request.set_world(world_);
  request.set_cursor(cursor_);
  return request.SerializeAsString();
}

std::optional<ReplicaUpdate> Replica::take(std::string_view message) {
  std::string cursor = std::exchange(cursor_, "");
  v1::FollowResponse update = decoded_update(message);
  if (update.more()) {
    pieces_ += message;
    cursor_ = std::move(cursor);
    return std::nullopt;
  }
  if (!pieces_.empty()) {
    update = decoded_update(std::exchange(pieces_, "").append(message));  // Their lists add up.
  }

  if (update.snapshot().empty() && cursor.empty()) {
    throw Error(ErrorCode::damaged_data, "snapshot", "is missing from a stream's first update");
  }
  Timeline next = update.snapshot().empty() ? *timeline_ : timeline_from(update, rules_, future_);
  ReplicaUpdate result = catch_up(update, next);
  timeline_ = std::move(next);
  cursor_ = update.cursor();
  return result;
}

std::string submit_request(const std::string& world, std::span<const Command> commands) {
  v1::SubmitRequest request;
  request.set_world(world);
  for (const Command& command : commands) {
    *request.add_commands() = detail::to_message(command);
  }
  return request.SerializeAsString();
}

}  // namespace foretick::io
