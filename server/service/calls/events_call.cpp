#include <algorithm>
#include <set>

#include "foretick/wire/wording.hpp"
#include "service/calls/arguments.hpp"
#include "service/calls/observations.hpp"

namespace foretick::server {
namespace {

std::vector<Event> events_between(const Outlook& outlook, const v1::GetEventsRequest& request) {
  const auto tick = request.has_tick() ? std::optional(request.tick()) : std::nullopt;
  const Ticks from = request.has_from_ms() ? time_of(outlook, tick, request.from_ms(), "from_ms")
                                           : Ticks{outlook.first_tick() - outlook.tick()};
  const Ticks to = request.has_to_ms()
                       ? time_of(outlook, tick, request.to_ms(), "to_ms")
                       : std::max(from, Ticks{outlook.last_tick() - outlook.tick()});
  if (to < from) {
    throw Error(request.has_from_ms() ? ErrorCode::invalid_argument : ErrorCode::too_late, "to_ms",
                request.has_from_ms() ? "is before from_ms" : "is before the kept past");
  }
  return outlook.events(from, to);
}

}  // namespace

v1::GetEventsResponse get_events(Call& call, const v1::GetEventsRequest& request) {
  std::set<EventType> types;
  for (const int type : request.types()) {
    types.insert(event_type_of("types", type));
  }

  const Timeline timeline = timeline_for(call, *call.world(request.world())->state());
  std::vector<Event> events = events_between(timeline, request);
  if (!types.empty()) {
    std::erase_if(events, [&](const Event& event) { return !types.contains(event.type); });
  }

  v1::GetEventsResponse reply;
  reply.set_tick(timeline.tick());
  write_event_list(events, *reply.mutable_events());
  return reply;
}

}  // namespace foretick::server
