// Trying plans, on a hosted world or on one that comes with the request.

#include "foretick/wire/messages.hpp"
#include "foretick/wire/wording.hpp"
#include "output/text.hpp"
#include "plans/plain_future.hpp"
#include "service/calls/arguments.hpp"
#include "service/calls/observations.hpp"
#include "service/worlds/world_image.hpp"

namespace foretick::server {
namespace {

static_assert(static_cast<int>(EndedBy::rest) + 1 == v1::EndedBy_MAX);

void check_plans(const MessageList<v1::Plan>& plans, const ServiceLimits& limits) {
  check_count("plans", plans.size(), "max_plans", limits.max_plans);
  for (const v1::Plan& plan : plans) {
    check_count("plans.commands", plan.commands_size(), "max_commands", limits.max_commands);
  }
}

std::vector<EventPattern> read_patterns(const char* field,
                                        const MessageList<v1::EventPattern>& messages,
                                        const ServiceLimits& limits) {
  check_count(field, messages.size(), "max_questions", limits.max_questions);
  return io::convert_each(field, messages, [](const v1::EventPattern& message) {
    EventPattern pattern{.entity = message.entity(), .other = message.other()};
    if (message.has_code()) {
      pattern.code = message.code();
    }
    if (message.type() != v1::EVENT_TYPE_UNSPECIFIED) {
      pattern.type = event_type_of("type", message.type());
    }
    return pattern;
  });
}

/// What a `WhatIfRequest` or a `SimulateRequest` asks of each plan.
Rollout rollout_of(const auto& request, Ticks time, const ServiceLimits& limits) {
  if (request.events() && !request.event_patterns().empty()) {
    io::refuse("", R"(give "events" or "event_patterns", not both)");
  }
  Rollout rollout{.horizon = time,
                  .until = {read_patterns("until.events", request.until().events(), limits),
                            request.until().rest()},
                  .ids = {request.ids().begin(), request.ids().end()},
                  .events = read_patterns("event_patterns", request.event_patterns(), limits),
                  .hash = true,
                  // An entity may exist under one plan alone.
                  .forecast = Include{.events = request.events(),
                                      .path = request.path(),
                                      .unknown_ids = true,
                                      .joints = request.joints()},
                  .memory_budget = std::min(limits.max_reply_mib * mebibyte,
                                            window_for(Ticks{}, Ticks{}, limits).memory_budget)};

  if (time < Ticks{} && (may_end_early(rollout) || !rollout.events.empty())) {
    io::refuse("ms", R"(must not be in the past with "until" or "event_patterns")");
  }
  return rollout;
}

void write_outcome(const Outcome& outcome, const Rollout& rollout, auto& message) {
  write_forecast(outcome.forecast, message);
  write_event_list(outcome.events, *message.mutable_events());
  message.set_hash(hash_text(outcome.hash));
  if (may_end_early(rollout)) {
    message.mutable_ended()->set_by(
        static_cast<v1::EndedBy>(static_cast<int>(outcome.ended_by) + 1));
    message.mutable_ended()->set_time_ms(outcome.time_ms);
  }
}

/// The earliest tick that a plan commands or takes a command from, or else the present.
Tick start_of(const v1::Plan& plan, const Timeline& timeline) {
  Tick start = timeline.tick();
  for (const v1::Command& command : plan.commands()) {
    if (command.has_tick()) {
      start = std::min(start, command.tick());
    }
    if (command.has_sequence()) {
      const std::optional<Command> revised = timeline.command(command.source(), command.sequence());
      start = std::min(start, revised ? revised->tick.value_or(start) : start);
    }
  }
  return std::max(start, timeline.first_tick());
}

/// A branch at a past time, with its paths and events from `start`, if that is earlier still.
Outcome past_outcome(const Branch& branch, Tick start, const Rollout& rollout, Include include) {
  Outcome outcome{.hash = branch.hash(rollout.horizon),
                  .forecast = branch.predict(rollout.ids, rollout.horizon, include)};

  const Ticks since{start - branch.tick()};
  if (since < rollout.horizon.in_ticks(branch.settings().tick_rate)) {
    Forecast longer = branch.predict(rollout.ids, since, include);
    outcome.forecast.events = std::move(longer.events);
    for (std::size_t index = 0; index < longer.entities.size(); ++index) {
      outcome.forecast.entities[index].path = std::move(longer.entities[index].path);
    }
  }
  return outcome;
}

/// A rollout watches from its outlook's present, so the branch is played again from `start`.
Outcome future_outcome(const Branch& branch, Tick start, Rollout rollout, const StopCheck& stop) {
  if (start == branch.tick()) {
    return plain_future(branch, rollout);
  }
  World world = branch.world(Ticks{start - branch.tick()});
  world.set_stop_check(stop);

  Ticks horizon = rollout.horizon.in_ticks(branch.settings().tick_rate);
  horizon.whole += branch.tick() - start;
  rollout.horizon = horizon;
  return plain_future(world.outlook(), rollout);
}

/// Tries one request's plans. Nothing but its message is kept of a plan that has been played, so
/// memory grows with threads and not with plans.
class PlanTrial {
 public:
  PlanTrial(const Call& call, const Timeline& timeline, const io::Kinds& kinds, Rollout rollout,
            bool omits_changed)
      : call_(call),
        timeline_(timeline),
        kinds_(kinds),
        rollout_(std::move(rollout)),
        lists_changed_(!omits_changed && !may_end_early(rollout_)),
        size_(call.host.limits()) {}

  MessageList<v1::Outcome> run(const MessageList<v1::Plan>& plans) {
    for (int index = 0; index < plans.size(); ++index) {
      outcomes_.Add()->set_plan(static_cast<std::uint32_t>(index));
    }

    if (!plans.empty() && !lists_changed_ && !is_about_the_past() && !commands_the_past(plans) &&
        can_hold_at_once(plans)) {
      roll_out(plans);
    } else {
      for_each_item(call_, "plans", plans.size(), [&](int index) {
        read_branch(index, timeline_.what_if(read(plans[index])),
                    start_of(plans[index], timeline_));
      });
    }
    return std::move(outcomes_);
  }

 private:
  [[nodiscard]] bool is_about_the_past() const {
    return rollout_.horizon.in_ticks(timeline_.settings().tick_rate) < Ticks{};
  }

  [[nodiscard]] bool commands_the_past(const MessageList<v1::Plan>& plans) const {
    return std::ranges::any_of(
        plans, [&](const v1::Plan& plan) { return start_of(plan, timeline_) < timeline_.tick(); });
  }

  /// Whether all the plans together are within the limits of one.
  [[nodiscard]] bool can_hold_at_once(const MessageList<v1::Plan>& plans) const {
    std::size_t commands = 0;
    for (const v1::Plan& plan : plans) {
      commands += static_cast<std::size_t>(plan.commands_size());
    }
    return commands <= call_.host.limits().max_commands && io::fit_together(plans, kinds_);
  }

  [[nodiscard]] Plan read(const v1::Plan& plan) const {
    return {io::from_message(plan.commands(), kinds_)};
  }

  /// To a rollout, no ids would mean all entities.
  [[nodiscard]] Rollout following(const std::vector<EntityId>& ids) const {
    Rollout rollout = rollout_;
    rollout.ids = ids;
    if (ids.empty()) {
      rollout.forecast.reset();
    }
    return rollout;
  }

  void roll_out(const MessageList<v1::Plan>& messages) {
    const std::vector<Plan> plans =
        io::convert_each("plans", messages, [&](const v1::Plan& plan) { return read(plan); });
    Rollout rollout = following(rollout_.ids);
    rollout.take = [&](std::size_t plan, Outcome& outcome) {
      write(static_cast<int>(plan), std::exchange(outcome, {}));
    };
    (void)timeline_.roll_out(plans, rollout);
  }

  void read_branch(int plan, const Branch& branch, Tick start) {
    const Changes& changes = branch.changes();
    if (lists_changed_) {
      outcomes_[plan].mutable_changed()->Add(changes.entities.begin(), changes.entities.end());
      outcomes_[plan].mutable_changed_joints()->Add(changes.joints.begin(), changes.joints.end());
    }

    const Rollout rollout =
        following(lists_changed_ && rollout_.ids.empty() ? changes.entities : rollout_.ids);
    write(plan, is_about_the_past() ? past_outcome(branch, start, rollout, *rollout_.forecast)
                                    : future_outcome(branch, start, rollout, call_.stop));
  }

  void write(int plan, const Outcome& outcome) {
    write_outcome(outcome, rollout_, outcomes_[plan]);
    size_.add(outcomes_[plan].ByteSizeLong());
  }

  const Call& call_;
  const Timeline& timeline_;
  const io::Kinds& kinds_;
  Rollout rollout_;
  bool lists_changed_;  // Only a branch knows what it changes in all of the window.
  ReplySize size_;
  MessageList<v1::Outcome> outcomes_;
};

}  // namespace

v1::WhatIfResponse what_if(Call& call, const v1::WhatIfRequest& request) {
  const ServiceLimits& limits = call.host.limits();
  check_plans(request.plans(), limits);
  const StatePointer state = call.world(request.world())->state();
  const Timeline timeline = timeline_for(call, *state);
  const Rollout rollout = rollout_of(request, time_of(timeline, request), limits);

  // What changes in all of the window would tell a player more than its foresight.
  const bool omits_changed = request.omit_changed() || call.credentials.player;

  v1::WhatIfResponse reply;
  reply.set_tick(timeline.tick());
  *reply.mutable_branches() =
      PlanTrial(call, timeline, state->charter->kinds, rollout, omits_changed).run(request.plans());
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
  const Ticks time = time_of(scene.world.outlook(), std::nullopt, request.ms());
  const Rollout rollout = rollout_of(request, time, limits);
  const Timeline timeline(scene.world,
                          window_for(Ticks{}, may_end_early(rollout) ? Ticks{} : time, limits),
                          call.stop, {}, growth_check_for(limits));
  memory.check_room_for(timeline.memory_bytes());
  MemoryShare share(memory);
  share.claim(timeline.memory_bytes());

  Rollout plain = rollout;
  plain.forecast->unknown_ids = !request.plans().empty();
  v1::SimulateResponse reply;
  *reply.mutable_rules() = rules.message;
  write_outcome(plain_future(timeline, plain), plain, reply);
  *reply.mutable_branches() =
      PlanTrial(call, timeline, scene.kinds, rollout, request.omit_changed()).run(request.plans());
  return reply;
}

}  // namespace foretick::server
