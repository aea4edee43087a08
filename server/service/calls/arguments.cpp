#include "service/calls/arguments.hpp"

#include <fmt/core.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_group.h>

#include <algorithm>

#include "foretick/wire/messages.hpp"
#include "foretick/wire/wording.hpp"
#include "service/players/grant.hpp"

namespace foretick::server {

void read_request(Exchange& exchange, google::protobuf::Message& request) {
  if (!exchange.read(request)) {
    io::refuse("", "the call has no request");
  }
}

void check_count(const char* field, int count, const char* option, std::size_t limit) {
  if (static_cast<std::size_t>(count) > limit) {
    throw Error(ErrorCode::limit_exceeded, field,
                fmt::format("there are {}, and {} is {}", count, option, limit));
  }
}

void check_tick(const char* field, Tick tick) {
  if (tick < 0 || tick > Tick{1} << 52U) {
    io::refuse(field, fmt::format("must be from 0 to 2^52, not {}", tick));
  }
}

void check_steps(const char* field, Tick steps, const ServiceLimits& limits) {
  if (steps > limits.world.max_horizon) {
    throw Error(
        ErrorCode::limit_exceeded, field,
        fmt::format("that is {} ticks on, and max_horizon is {}", steps, limits.world.max_horizon));
  }
}

Timeline timeline_for(const Call& call, const WorldState& state) {
  Timeline timeline = state.timeline;
  timeline.set_stop_check(call.stop);
  if (call.credentials.player) {
    hide_pending_commands(call.credentials.player->grant, timeline);
  }
  return timeline;
}

Ticks time_of(const Outlook& outlook, std::optional<Tick> tick, double ms, const char* field) {
  Ticks time = io::within_place(
      field, [&] { return Duration(Milliseconds(ms)).in_ticks(outlook.settings().tick_rate); });
  if (tick) {
    check_tick("tick", *tick);
    time.whole += *tick - outlook.tick();
  }
  return time;
}

Region::Region(const v1::Area& message)
    : area_{io::required("region.min", message.has_min(), message.min()),
            io::required("region.max", message.has_max(), message.max())} {
  if (!(area_.min.x < area_.max.x && area_.min.y < area_.max.y)) {
    io::refuse("region", "max must be greater than min on both axes");
  }
  for (double* side : {&area_.min.x, &area_.min.y, &area_.max.x, &area_.max.y}) {
    *side = std::clamp(*side, -max_coordinate, max_coordinate);
  }
}

bool Region::meets(const Area& area) const {
  return area.min.x <= area_.max.x && area.max.x >= area_.min.x && area.min.y <= area_.max.y &&
         area.max.y >= area_.min.y;
}

std::vector<EntityId> Region::entities_in(const Space& space) const {
  constexpr double least_side = 1e-6;
  const auto [min, max] = area_;
  const Box box{std::max(max.x - min.x, least_side), std::max(max.y - min.y, least_side)};
  return space.overlapping({box, {(min.x + max.x) / 2, (min.y + max.y) / 2}},
                           {.sensors = true, .non_collidable = true});
}

void ReplySize::add(std::size_t bytes) {
  bytes_ += bytes;
  if (bytes_ / mebibyte >= limit_mib_) {
    throw Error(ErrorCode::limit_exceeded, "max_reply_mib",
                fmt::format("the reply would pass {} MiB; ask for less", limit_mib_));
  }
}

void for_each_item(const Call& call, const char* list, int count,
                   const std::function<void(int)>& work) {
  std::mutex mutex;
  std::atomic<int> first_failed = count;
  std::optional<Error> failure;

  const auto run_item = [&](int index) {
    try {
      if (index < first_failed) {
        check_stop(call.stop);
        work(index);
      }
    } catch (const Error& error) {
      const std::scoped_lock lock(mutex);
      if (index < first_failed) {
        first_failed = index;
        failure = error.within(io::indexed(list, static_cast<std::size_t>(index)));
      }
    }
  };
  // Bound to a task group that is cancelled, the loop would skip items and say nothing.
  tbb::task_group_context context(tbb::task_group_context::isolated);
  tbb::parallel_for(0, count, run_item, context);

  if (failure) {
    throw Error(*failure);
  }
}

}  // namespace foretick::server
