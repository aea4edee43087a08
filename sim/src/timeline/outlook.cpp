#include "foretick/outlook.hpp"

#include "state/joint_making.hpp"
#include "timeline/pursuit.hpp"
#include "world/forecast.hpp"
#include "world/instant.hpp"
#include "world/spaces.hpp"
#include "world/world_data.hpp"

namespace foretick {

using namespace detail;

namespace {

Frame frame_at(const History& history, Duration at) {
  return FrameReader(history).at(history.locate(at).whole);
}

template <class Read>
auto read_instant(const History& history, Duration at, const Read& read) {
  return history.context.arena.compute([&] {
    FrameReader frames(history);
    return read(Instant(frames, history.locate(at)));
  });
}

}  // namespace

Outlook::Outlook(std::shared_ptr<const History> history) : history_(std::move(history)) {}

void Outlook::set_history(std::shared_ptr<const History> history) { history_ = std::move(history); }

const Settings& Outlook::settings() const {
  return history_->kept(history_->present).rules(history_->rules()).settings;
}

Tick Outlook::tick() const { return history_->present; }
Tick Outlook::first_tick() const { return history_->earliest; }
Tick Outlook::last_tick() const { return history_->last(); }
std::optional<Error> Outlook::failure() const { return history_->failure; }

Prediction Outlook::predict(EntityId id, Duration ahead, Include include) const {
  return forecast_one(*history_, id, ahead, include);
}

Forecast Outlook::predict(std::span<const EntityId> ids, Duration ahead, Include include) const {
  return forecast(*history_, ids, ahead, include);
}

Forecast Outlook::predict_all(Duration ahead, Include include) const {
  return forecast(*history_, std::nullopt, ahead, include);
}

std::vector<EntityState> Outlook::states(Duration at) const {
  return history_->context.arena.compute(
      [&] { return states_at(*history_, history_->locate(at)); });
}

std::vector<JointSpec> Outlook::joints(Duration at) const {
  return read_instant(*history_, at, [](const Instant& instant) {
    std::vector<JointSpec> specs;
    for (const PlacedJoint& placed : instant.joints()) {
      specs.push_back(spec_of(*placed.view.joint));
    }
    return specs;
  });
}

std::vector<JointState> Outlook::joint_states(Duration at) const {
  return read_instant(*history_, at, [](const Instant& instant) {
    std::vector<JointState> states;
    for (const PlacedJoint& placed : instant.joints()) {
      states.push_back(state_of(placed.view, placed.stances, instant.rules.torus));
    }
    return states;
  });
}

std::optional<JointSpec> Outlook::joint(JointId id, Duration at) const {
  return read_instant(*history_, at, [&](const Instant& instant) {
    const std::optional<PlacedJoint> placed = instant.joint(id);
    return placed ? std::optional(spec_of(*placed->view.joint)) : std::nullopt;
  });
}

std::optional<JointState> Outlook::joint_state(JointId id, Duration at) const {
  return read_instant(*history_, at,
                      [&](const Instant& instant) { return instant.joint_state(id); });
}

std::vector<Event> Outlook::events(Duration from, Duration to) const {
  return history_->context.arena.compute([&] {
    std::vector<Event> events;
    FrameReader frames(*history_);
    for_each_step(frames, history_->locate(from), history_->locate(to), [&](const StepView& step) {
      std::ranges::copy_if(step.after.events(), std::back_inserter(events),
                           [&](const Event& event) { return step.holds(event); });
      if (step.after.tick() > history_->last()) {  // The window holds its own events already.
        check_event_count(events.size(), *history_);
      }
      return true;
    });
    return events;
  });
}

std::uint64_t Outlook::hash(Duration at) const {
  return history_->context.arena.compute(
      [&] { return frame_at(*history_, at).hash(history_->rules()); });
}

World Outlook::world(Duration at) const {
  return history_->context.arena.compute(
      [&] { return WorldAccess::make(history_->context, frame_at(*history_, at).state()); });
}

Space Outlook::space(Duration at) const {
  return history_->context.arena.compute([&] { return space_at(*history_, history_->locate(at)); });
}

std::optional<Event> Outlook::next_hit(EntityId id, Duration within) const {
  return history_->context.arena.compute([&] { return find_next_hit(*history_, id, within); });
}

std::optional<Approach> Outlook::closest_approach(EntityId a, EntityId b, Duration within) const {
  return history_->context.arena.compute(
      [&] { return find_closest_approach(*history_, a, b, within); });
}

std::optional<Aim> Outlook::aim(Vec2 from, double speed, EntityId target, Duration within) const {
  return history_->context.arena.compute(
      [&] { return find_aim(*history_, from, speed, target, within); });
}

}  // namespace foretick
