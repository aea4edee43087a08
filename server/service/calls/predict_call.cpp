#include "foretick/wire/wording.hpp"
#include "service/calls/arguments.hpp"
#include "service/calls/observations.hpp"

namespace foretick::server {
namespace {

Forecast asked_forecast(const Outlook& outlook, const v1::PredictRequest& request) {
  const Ticks time = time_of(outlook, request);
  const Include include{.events = request.events(),
                        .path = request.path() && !request.packed(),
                        .joints = request.joints()};
  if (const std::optional<Region> region = region_of(request)) {
    return outlook.predict(region->entities_in(outlook.space(time)), time, include);
  }
  const std::span ids(request.ids().data(), static_cast<std::size_t>(request.ids_size()));
  return ids.empty() ? outlook.predict_all(time, include) : outlook.predict(ids, time, include);
}

}  // namespace

v1::PredictResponse predict_world(Call& call, const v1::PredictRequest& request) {
  if (request.has_region() && !request.ids().empty()) {
    io::refuse("", R"(give "ids" or "region", not both)");
  }
  const Timeline timeline = timeline_for(call, *call.world(request.world())->state());
  const Forecast forecast = asked_forecast(timeline, request);

  v1::PredictResponse reply;
  reply.set_tick(timeline.tick());
  if (request.packed()) {
    write_packed(states_of(forecast.entities), *reply.mutable_packed());
    write_packed(states_of(forecast.joints), *reply.mutable_packed_joints());
    write_event_list(forecast.events, *reply.mutable_events());
  } else {
    write_forecast(forecast, reply);
  }
  return reply;
}

}  // namespace foretick::server
