#include "service/calls/follow_updates.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <sstream>

#include "foretick/wire/wording.hpp"
#include "output/text.hpp"
#include "service/worlds/world_image.hpp"

namespace foretick::server {
namespace {

using Cursor = FollowUpdates::Cursor;

std::string cursor_text(const Cursor& cursor) {
  return fmt::format("{}.{}.{}.{}", cursor.epoch, cursor.late_batches, cursor.first_tick,
                     cursor.tick);
}

Cursor parse_cursor(const std::string& text) {
  Cursor cursor;
  char dot = 0;
  std::istringstream(text) >> cursor.epoch >> dot >> cursor.late_batches >> dot >>
      cursor.first_tick >> dot >> cursor.tick;
  if (!text.empty() && (text != cursor_text(cursor) || cursor.first_tick > cursor.tick)) {
    io::refuse("cursor", io::in_quotes(text) + " is not from an update");
  }
  return cursor;
}

bool can_lead_to(const Cursor& old, const Cursor& now) {
  return old.epoch == now.epoch && old.late_batches <= now.late_batches &&
         old.first_tick <= now.first_tick && old.tick <= now.tick;
}

void add_kept_commands(const Timeline& timeline, Tick from, io::CommandMessages& messages) {
  for (const Command& command : timeline.commands(from, timeline.tick())) {
    *messages.Add() = io::to_message(command);
  }
}

void add_hashes(const Timeline& timeline, Tick from, v1::FollowResponse& update) {
  for (Tick tick = std::max(from, timeline.first_tick()); tick <= timeline.tick(); ++tick) {
    update.add_hashes(hash_text(timeline.hash(Ticks{tick - timeline.tick()})));
  }
}

bool repeats_a_name(const io::CommandMessages& commands) {
  std::set<std::pair<std::uint32_t, std::uint64_t>> names;
  return !std::ranges::all_of(commands, [&](const v1::Command& command) {
    return names.emplace(command.source(), command.sequence()).second;
  });
}

/// Empty if commands alone cannot bring a follower from there to the present.
std::optional<v1::FollowResponse> changes_since(const Cursor& cursor, const WorldState& state) {
  std::optional<v1::Plan> plan = state.chronicle.final_since(cursor.first_tick);
  if (!plan) {
    return std::nullopt;
  }
  const Tick from = std::clamp(state.chronicle.earliest_change_since(cursor.late_batches),
                               cursor.first_tick, cursor.tick);
  add_kept_commands(state.timeline, from, *plan->mutable_commands());

  // A name that has left the window may be used again, and the follower still has its first use.
  if (repeats_a_name(plan->commands())) {
    return std::nullopt;
  }

  v1::FollowResponse update;
  update.set_from_tick(from);
  for (v1::Command& command : *plan->mutable_commands()) {
    if (command.tick() >= from) {
      *update.add_commands() = std::move(command);
    }
  }
  add_hashes(state.timeline, from + 1, update);
  return update;
}

v1::FollowResponse fresh_start(const WorldState& state) {
  const Timeline& timeline = state.timeline;
  const Tick first = timeline.first_tick();
  Snapshot snapshot = timeline.world(Ticks{first - timeline.tick()}).snapshot();
  snapshot.commands.clear();
  const Ticks past = Duration(Milliseconds(state.charter->window.past_ms()))
                         .in_ticks(timeline.settings().tick_rate);

  v1::FollowResponse update;
  *update.mutable_snapshot() = pieces_of(snapshot);
  *update.mutable_rules() = state.charter->rules.message;
  update.set_past_ticks(past.whole + (past.fraction > 0 ? 1 : 0));
  update.set_from_tick(first);
  add_kept_commands(timeline, first, *update.mutable_commands());
  add_hashes(timeline, first, update);
  return update;
}

}  // namespace

FollowUpdates::FollowUpdates(const std::string& cursor) : cursor_(parse_cursor(cursor)) {}

std::optional<v1::FollowResponse> FollowUpdates::update_for(const WorldState& state) {
  const Cursor now{state.chronicle.epoch(), state.chronicle.late_batches(),
                   state.timeline.first_tick(), state.timeline.tick()};
  if (now == cursor_ && told_running_ == state.running) {
    return std::nullopt;
  }

  std::optional<v1::FollowResponse> update =
      can_lead_to(cursor_, now) ? changes_since(cursor_, state) : std::nullopt;
  if (!update) {
    update = fresh_start(state);
  }
  update->set_tick(now.tick);
  update->set_first_tick(now.first_tick);
  update->set_cursor(cursor_text(now));
  update->set_running(state.running);

  cursor_ = now;
  told_running_ = state.running;
  return update;
}

}  // namespace foretick::server
