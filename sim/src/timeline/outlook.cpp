#include "foretick/outlook.hpp"

#include "dynamics/contacts/touches.hpp"
#include "state/joint_making.hpp"
#include "timeline/pursuit.hpp"
#include "world/bookmark.hpp"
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

/// Throws Error{not_found} if there is no such entity at that time.
template <class Answer>
Answer read_entity(const History& history, EntityId id, Duration at, Answer (*read)(EntityView)) {
  return read_instant(history, at, [&](const Instant& instant) {
    Answer answer;
    if (!instant.visit(id, [&](EntityView entity) { answer = read(entity); })) {
      throw_no_such_entity(id);
    }
    return answer;
  });
}

/// Of the last whole tick at or before that time.
template <class Read>
auto read_frame(const History& history, Duration at, const Read& read) {
  return history.context.arena.compute([&] { return read(frame_at(history, at)); });
}

}  // namespace

Outlook::Outlook(std::shared_ptr<const History> history) : history_(std::move(history)) {}

void Outlook::set_history(std::shared_ptr<const History> history) { history_ = std::move(history); }

const Settings& Outlook::settings() const {
  return history_->kept(history_->present).rules(history_->rules()).settings;
}

const Options& Outlook::options() const { return history_->context.options; }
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
  std::vector<EntityState> states;
  read_states(states, at);
  return states;
}

void Outlook::read_states(std::vector<EntityState>& states, Duration at) const {
  history_->context.arena.run([&] {
    FrameReader frames(*history_);
    const Instant instant(frames, history_->locate(at));
    states.clear();
    states.reserve(instant.before.totals().entities);
    instant.for_each_entity([&](EntityView entity) { states.push_back(state_of(entity)); });
  });
}

void Outlook::read_moved(Bookmark& since, std::vector<EntityState>& states, Duration at) const {
  history_->context.arena.run(
      [&] { BookmarkAccess::read_moved(frame_at(*history_, at).state(), since, states); });
}

std::size_t Outlook::size(Duration at) const {
  return read_instant(*history_, at, [](const Instant& instant) {
    if (!instant.after) {
      return instant.before.totals().entities;
    }
    std::size_t count = 0;
    instant.for_each_entity([&](EntityView /*entity*/) { ++count; });
    return count;
  });
}

bool Outlook::contains(EntityId id, Duration at) const {
  return read_instant(*history_, at,
                      [&](const Instant& instant) { return instant.state_of(id).has_value(); });
}

EntityState Outlook::state(EntityId id, Duration at) const {
  return read_entity<EntityState>(*history_, id, at, state_of);
}

EntitySpec Outlook::spec(EntityId id, Duration at) const {
  return read_entity<EntitySpec>(*history_, id, at, spec_of);
}

MassData Outlook::mass_data(EntityId id, Duration at) const {
  return read_entity<MassData>(*history_, id, at, mass_data_of);
}

Area Outlook::bounds(EntityId id, Duration at) const {
  return read_entity<Area>(*history_, id, at, bounds_of);
}

std::vector<EntityId> Outlook::named(std::string_view name, Duration at) const {
  return read_instant(*history_, at, [&](const Instant& instant) {
    std::vector<EntityId> ids;
    instant.for_each_entity([&](EntityView entity) {
      if (entity.profile().name == name) {
        ids.push_back(entity.identity->id);
      }
    });
    return ids;
  });
}

std::vector<Collision> Outlook::contacts(EntityId id, Duration at) const {
  return read_frame(*history_, at, [&](const Frame& frame) {
    if (!frame.find(id)) {
      throw_no_such_entity(id);
    }
    return collisions_of(id, frame, frame.rules(history_->rules()));
  });
}

Overlaps Outlook::overlaps(Duration at) const { return world(at).overlaps(); }
Snapshot Outlook::snapshot(Duration at) const { return world(at).snapshot(); }

std::size_t Outlook::joint_count(Duration at) const {
  return read_instant(*history_, at, [](const Instant& instant) {
    return instant.after ? instant.joints().size() : instant.before.totals().joints;
  });
}

bool Outlook::contains_joint(JointId id, Duration at) const {
  return read_instant(*history_, at,
                      [&](const Instant& instant) { return instant.joint(id).has_value(); });
}

std::vector<JointId> Outlook::joints_named(std::string_view name, Duration at) const {
  return read_instant(*history_, at, [&](const Instant& instant) {
    std::vector<JointId> ids;
    for (const PlacedJoint& placed : instant.joints()) {
      if (placed.view.definition().name == name) {
        ids.push_back(placed.view->id);
      }
    }
    return ids;
  });
}

std::vector<JointId> Outlook::joints_of(EntityId id, Duration at) const {
  return read_instant(*history_, at, [&](const Instant& instant) {
    if (!instant.state_of(id)) {
      throw_no_such_entity(id);
    }
    return instant.joints_of(id);
  });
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
  return read_frame(*history_, at,
                    [&](const Frame& frame) { return frame.hash(history_->rules()); });
}

World Outlook::world(Duration at) const {
  return read_frame(*history_, at, [&](const Frame& frame) {
    return WorldAccess::make(history_->context, frame.state());
  });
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
