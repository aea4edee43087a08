// What each kind of behaviour does.

#include <algorithm>
#include <numbers>

#include "behavior/actor.hpp"
#include "foretick/behavior_context.hpp"
#include "math/range_check.hpp"

namespace foretick::detail {
namespace {

Vec2 turned(Vec2 vector, double angle) { return rotate(rotation_of(angle), vector); }

/// The unit vector along `vector`, or `fallback` if that is zero.
Vec2 direction_or(Vec2 vector, Vec2 fallback) {
  const double size = length(vector);
  return size > 0 ? vector / size : fallback;
}

/// The way that it is going or, at rest, facing.
Vec2 heading(const Actor& actor) {
  return direction_or(actor.self.kinetics.velocity, turned({1, 0}, actor.self.kinetics.angle));
}

bool walks(const Actor& actor) { return actor.profile().motion == Motion::character; }

/// A character is steered by its legs, and keeps to the ground.
void steer(Actor& actor, Vec2 velocity) {
  if (walks(actor)) {
    actor.logic.gait.walk = velocity.x;
  } else {
    actor.set_velocity(velocity);
  }
}

void head_along(Actor& actor, Vec2 way, double speed, std::optional<double> turn_rate) {
  if (walks(actor)) {
    steer(actor, {std::copysign(speed, way.x), 0});
    return;
  }
  const Vec2 current = heading(actor);
  Vec2 wanted = direction_or(way, current);
  if (turn_rate) {
    const double most = *turn_rate * actor.stage.rules.dt;
    const double angle = heading_of({dot(current, wanted), cross(current, wanted)});
    wanted = std::abs(angle) <= most ? wanted : turned(current, std::copysign(most, angle));
  }
  steer(actor, speed * wanted);
}

/// The velocity for this tick. `state`, once a point has been reached, is the number of the next.
Vec2 follow_waypoints(const FollowWaypoints& follow, EntityView self, const Rules& rules,
                      std::vector<double>& state) {
  const auto count = static_cast<double>(follow.points.size());
  const double next = state.empty() ? 0 : std::clamp(state.front(), 0.0, count);
  if (next == count) {
    return {};
  }

  const Vec2 point = follow.points[static_cast<std::size_t>(next)];
  Vec2 offset = shortest_offset(rules.torus, point - self.kinetics->position);
  offset.y = self.profile().motion == Motion::character ? 0 : offset.y;
  if (length(offset) > follow.speed * rules.dt) {
    return follow.speed * direction_or(offset, {});
  }
  state = {follow.loop && next + 1 == count ? 0 : next + 1};
  return offset / rules.dt;
}

/// The number of the volley that this tick calls for, if any.
std::optional<Tick> volley_due(const Emit& emit, const LogicState& logic, const Stage& stage) {
  const int tick_rate = stage.rules.settings.tick_rate;
  const auto interval = std::max<Tick>(1, std::llround(emit.interval_ms * tick_rate / 1000));
  const Tick age = stage.tick - logic.since;
  return age % interval == 0 ? std::optional(age / interval) : std::nullopt;
}

/// The heading of the middle or first shot of a volley; none if there is nothing to aim at.
std::optional<double> volley_heading(const Emit& emit, Tick volley, Actor& actor) {
  if (emit.pattern == Pattern::aimed) {
    const std::optional<Vec2> offset = actor.offset_to(emit.target);
    return offset ? std::optional(heading_of(*offset) + emit.angle) : std::nullopt;
  }
  const double twist =
      emit.pattern == Pattern::spiral ? static_cast<double>(volley) * emit.turn : 0;
  return actor.self.kinetics.angle + emit.angle + twist;
}

double offset_in_volley(const Emit& emit, int shot) {
  if (emit.pattern == Pattern::ring || emit.pattern == Pattern::spiral) {
    return 2 * std::numbers::pi * shot / emit.count;
  }
  return emit.count == 1 ? 0 : emit.arc * (shot / (emit.count - 1.0) - 0.5);
}

struct Runner {
  void operator()(const Seek& seek) const {
    if (const std::optional<Vec2> offset = actor.offset_to(seek.target)) {
      // What can turn at once stops on its target, and does not tremble about it.
      const double distance = walks(actor) ? std::abs(offset->x) : length(*offset);
      const double arriving =
          seek.turn_rate && !walks(actor) ? infinity : distance / actor.stage.rules.dt;
      head_along(actor, *offset, std::min(seek.speed, arriving), seek.turn_rate);
    }
  }

  void operator()(const Flee& flee) const {
    if (const std::optional<Vec2> offset = actor.offset_to(flee.target)) {
      head_along(actor, -*offset, flee.speed, flee.turn_rate);
    }
  }

  void operator()(const FollowWaypoints& follow) const {
    const EntityView self{&actor.self.identity, &actor.self.kinetics};
    steer(actor,
          follow_waypoints(follow, self, actor.stage.rules, actor.logic.states[actor.behavior]));
  }

  void operator()(const Wander& wander) const {
    if (walks(actor)) {
      // On average it turns round once in the time that half a turn would take.
      const bool turns =
          actor.random() * std::numbers::pi < wander.turn_rate * actor.stage.rules.dt;
      steer(actor, {std::copysign(wander.speed, actor.logic.gait.walk) * (turns ? -1 : 1), 0});
      return;
    }
    const double angle = (2 * actor.random() - 1) * wander.turn_rate * actor.stage.rules.dt;
    steer(actor, wander.speed * turned(heading(actor), angle));
  }

  void operator()(const Accelerate& change) const {
    const double dt = actor.stage.rules.dt;
    const double speed = std::clamp(length(actor.self.kinetics.velocity) + change.acceleration * dt,
                                    0.0, change.max_speed.value_or(max_speed));
    steer(actor, speed * turned(heading(actor), change.turn_rate * dt));
  }

  void operator()(const Emit& emit) const {
    const std::optional<Tick> volley = volley_due(emit, actor.logic, actor.stage);
    const std::optional<double> base = volley ? volley_heading(emit, *volley, actor) : std::nullopt;
    if (!base) {
      return;
    }

    // The shots of a volley share one profile and one logic state.
    const Entity model =
        actor.make_child(*emit.shot.get(), actor.profile().script->shots[actor.behavior]);
    const bool moves = model.identity.profile->motion != Motion::fixed;
    for (int number = 0; number < emit.count; ++number) {
      const double angle = *base + offset_in_volley(emit, number);
      const Rotation turn = rotation_of(angle);
      Entity shot = model;
      shot.kinetics.position = actor.self.kinetics.position + rotate(turn, model.kinetics.position);
      shot.kinetics.velocity =
          moves ? rotate(turn, model.kinetics.velocity + Vec2{emit.speed, 0}) : Vec2{};
      shot.kinetics.angle += angle;
      actor.spawn(std::move(shot));
    }
  }

  void operator()(const Custom& custom) const {
    const auto where = [&] {
      return " (in behaviour \"" + custom.name + "\" of entity " + std::to_string(actor.id()) + ")";
    };
    try {
      BehaviorContext context(actor);
      (*actor.stage.rules.behaviors.find(custom.name))(context);
      check_state("state", actor.logic.states[actor.behavior]);
    } catch (const Error& error) {
      throw Error(error.code(), error.field(), error.reason() + where());
    } catch (const std::bad_alloc&) {
      throw;
    } catch (const std::exception& error) {
      // As an `Error`, it only ends a timeline's future, which a command may yet change.
      throw Error(ErrorCode::invalid_argument, "", error.what() + where());
    }
  }

  Actor& actor;
};

}  // namespace

void run_behavior(const Behavior& behavior, Actor& actor) { std::visit(Runner{actor}, behavior); }

Vec2 expected_velocity(EntityView entity, const Rules& rules) {
  const Profile& profile = entity.profile();
  const auto* follow = profile.acts && profile.motion == Motion::kinematic
                           ? std::get_if<FollowWaypoints>(&profile.script->behaviors.back())
                           : nullptr;
  if (follow == nullptr) {
    return entity.kinetics->velocity;
  }
  std::vector<double> state = entity.identity->logic->states.back();
  return follow_waypoints(*follow, entity, rules, state);
}

std::size_t certain_shots(EntityView entity, const Stage& stage) {
  // A message, or a custom behaviour, may destroy it first.
  const LogicState& logic = *entity.identity->logic;
  if (!logic.inbox.empty() || entity.profile().script->has_custom) {
    return 0;
  }

  std::size_t shots = 0;
  for (const Behavior& behavior : entity.profile().script->behaviors) {
    const auto* emit = std::get_if<Emit>(&behavior);
    if (emit != nullptr && emit->pattern != Pattern::aimed && volley_due(*emit, logic, stage)) {
      shots += static_cast<std::size_t>(emit->count);
    }
  }
  return shots;
}

}  // namespace foretick::detail
