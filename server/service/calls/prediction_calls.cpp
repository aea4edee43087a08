// Forecasts, with and without plans.

#include "foretick/wire/wording.hpp"
#include "output/text.hpp"
#include "service/calls/arguments.hpp"
#include "service/calls/observations.hpp"
#include "service/worlds/world_image.hpp"

namespace foretick::server {
namespace {

/// What is asked of each plan.
struct Inquiry {
  Ticks time;
  std::span<const EntityId> ids;
  Include include;
};

Inquiry inquiry_of(const auto& request, Ticks time) {
  return {time,
          {request.ids().data(), static_cast<std::size_t>(request.ids_size())},
          {.events = request.events(), .path = request.path(), .joints = request.joints()}};
}

Forecast forecast_for(const Outlook& outlook, const Inquiry& inquiry) {
  return inquiry.ids.empty() ? outlook.predict_all(inquiry.time, inquiry.include)
                             : outlook.predict(inquiry.ids, inquiry.time, inquiry.include);
}

void write_forecast(const Forecast& forecast, auto& message) {
  write_predictions(forecast.entities, *message.mutable_entities());
  write_predictions(forecast.joints, *message.mutable_joints());
  write_event_list(forecast.events, *message.mutable_events());
}

void check_plans(const MessageList<v1::Plan>& plans, const ServiceLimits& limits) {
  check_count("plans", plans.size(), "max_plans", limits.max_plans);
  for (const v1::Plan& plan : plans) {
    check_count("plans.commands", plan.commands_size(), "max_commands", limits.max_commands);
  }
}

void write_outcome(const Branch& branch, Inquiry inquiry, v1::Outcome& outcome) {
  const std::vector<EntityId>& changed = branch.changes().entities;
  inquiry.include.unknown_ids = true;  // An entity may exist under one plan alone.
  write_forecast(
      branch.predict(inquiry.ids.empty() ? changed : inquiry.ids, inquiry.time, inquiry.include),
      outcome);
  outcome.set_hash(hash_text(branch.hash(inquiry.time)));
  outcome.mutable_changed()->Add(changed.begin(), changed.end());
  const std::vector<JointId>& joints = branch.changes().joints;
  outcome.mutable_changed_joints()->Add(joints.begin(), joints.end());
}

// Each branch goes as soon as it is read, so memory grows with threads and not with plans.
MessageList<v1::Outcome> outcomes_of(const Call& call, const Timeline& timeline,
                                     const MessageList<v1::Plan>& plans, const io::Kinds& kinds,
                                     const Inquiry& inquiry) {
  MessageList<v1::Outcome> outcomes;
  for (int index = 0; index < plans.size(); ++index) {
    outcomes.Add()->set_plan(static_cast<std::uint32_t>(index));
  }

  ReplySize size(call.host.limits());
  for_each_item(call, "plans", plans.size(), [&](int index) {
    write_outcome(timeline.what_if(Plan{io::from_message(plans[index].commands(), kinds)}), inquiry,
                  outcomes[index]);
    size.add(outcomes[index].ByteSizeLong());
  });
  return outcomes;
}

}  // namespace

v1::PredictResponse predict_world(Call& call, const v1::PredictRequest& request) {
  if (request.has_region() && !request.ids().empty()) {
    io::refuse("", R"(give "ids" or "region", not both)");
  }
  const Timeline timeline = timeline_for(call, *call.world(request.world())->state());
  Inquiry inquiry = inquiry_of(request, time_of(timeline, request));
  inquiry.include.path = request.path() && !request.packed();

  const std::optional<Region> region = region_of(request);
  const Forecast forecast =
      region ? timeline.predict(region->entities_in(timeline.space(inquiry.time)), inquiry.time,
                                inquiry.include)
             : forecast_for(timeline, inquiry);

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

v1::WhatIfResponse what_if(Call& call, const v1::WhatIfRequest& request) {
  check_plans(request.plans(), call.host.limits());
  const StatePointer state = call.world(request.world())->state();
  const Timeline timeline = timeline_for(call, *state);

  v1::WhatIfResponse reply;
  reply.set_tick(timeline.tick());
  *reply.mutable_branches() = outcomes_of(call, timeline, request.plans(), state->charter->kinds,
                                          inquiry_of(request, time_of(timeline, request)));
  return reply;
}

v1::SimulateResponse simulate(Call& call, const v1::SimulateRequest& request) {
  const ServiceLimits& limits = call.host.limits();
  check_plans(request.plans(), limits);
  if (!(request.ms() >= 0)) {
    io::refuse("ms", "must be 0 or more, since a scene or a snapshot has no past");
  }
  MemoryAccount& memory = call.host.facilities().memory;
  memory.check_room_for(0);

  const WorldRules rules = rules_for_request(request, call.host.rules());
  const io::Scene scene = read_scene(request, limits, rules);
  const Timeline timeline(scene.world, window_for(Ticks{}, Milliseconds(request.ms()), limits),
                          call.stop, {}, growth_check_for(limits));
  memory.check_room_for(timeline.memory_bytes());
  MemoryShare share(memory);
  share.claim(timeline.memory_bytes());

  Inquiry inquiry = inquiry_of(request, time_of(timeline, std::nullopt, request.ms()));
  inquiry.include.unknown_ids = !request.plans().empty();
  v1::SimulateResponse reply;
  *reply.mutable_rules() = rules.message;
  write_forecast(forecast_for(timeline, inquiry), reply);
  reply.set_hash(hash_text(timeline.hash(inquiry.time)));
  *reply.mutable_branches() = outcomes_of(call, timeline, request.plans(), scene.kinds, inquiry);
  return reply;
}

}  // namespace foretick::server
