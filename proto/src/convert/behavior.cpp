#include "convert/behavior.hpp"

#include "convert/entity.hpp"
#include "convert/presence.hpp"
#include "convert/shape.hpp"
#include "foretick/wire/wording.hpp"

namespace foretick::io::detail {
namespace {

Pattern read_pattern(v1::Pattern pattern) {
  switch (pattern) {
    case v1::PATTERN_AIMED:
      return Pattern::aimed;
    case v1::PATTERN_UNSPECIFIED:
    case v1::PATTERN_SPREAD:
      return Pattern::spread;
    case v1::PATTERN_RING:
      return Pattern::ring;
    case v1::PATTERN_SPIRAL:
      return Pattern::spiral;
    default:
      refuse("pattern", "unknown value " + std::to_string(pattern));
  }
}

v1::Pattern write_pattern(Pattern pattern) {
  switch (pattern) {
    case Pattern::aimed:
      return v1::PATTERN_AIMED;
    case Pattern::spread:
      return v1::PATTERN_SPREAD;
    case Pattern::ring:
      return v1::PATTERN_RING;
    case Pattern::spiral:
      return v1::PATTERN_SPIRAL;
  }
  refuse("emit.pattern", "is not a value of Pattern");
}

Target read_target(const v1::Target& target) {
  return {target.id(), target.layer(), if_given(target.has_range(), target.range())};
}

v1::Target write_target(const Target& target) {
  v1::Target message;
  message.set_id(target.id);
  message.set_layer(checked_text("target.layer", target.layer));
  if (target.range) {
    message.set_range(*target.range);
  }
  return message;
}

// `Result` is `Seek` or `Flee`.
template <class Result>
Result read_chase(const v1::Chase& chase) {
  return {read_target(chase.target()), chase.speed(),
          if_given(chase.has_turn_rate(), chase.turn_rate())};
}

FollowWaypoints read_waypoints(const v1::FollowWaypoints& follow) {
  const auto read_point = [](const v1::Vec2& point) { return from_message(point); };
  return {convert_each("points", follow.points(), read_point), follow.speed(), follow.loop()};
}

Accelerate read_accelerate(const v1::Accelerate& change) {
  return {change.acceleration(), change.turn_rate(),
          if_given(change.has_max_speed(), change.max_speed())};
}

Emit read_emit(const v1::Emit& message, const Kinds& kinds, MaskReader& masks) {
  const Emit defaults;
  Emit emit{.pattern = read_pattern(message.pattern()),
            .count = message.has_count() ? message.count() : defaults.count,
            .speed = message.speed(),
            .interval_ms = message.has_interval_ms() ? message.interval_ms() : defaults.interval_ms,
            .angle = message.angle(),
            .arc = message.arc(),
            .turn = message.turn(),
            .target = read_target(message.target())};
  if (message.has_shot()) {
    emit.shot =
        within("shot", [&] { return Prototype(from_message(message.shot(), kinds, masks)); });
  }
  return emit;
}

Behavior read_behavior(const v1::Behavior& message, const Kinds& kinds, MaskReader& masks) {
  switch (message.type_case()) {
    case v1::Behavior::kSeek:
      return read_chase<Seek>(message.seek());
    case v1::Behavior::kFlee:
      return read_chase<Flee>(message.flee());
    case v1::Behavior::kFollowWaypoints:
      return read_waypoints(message.follow_waypoints());
    case v1::Behavior::kWander:
      return Wander{message.wander().speed(), message.wander().turn_rate()};
    case v1::Behavior::kAccelerate:
      return read_accelerate(message.accelerate());
    case v1::Behavior::kEmit:
      return within("emit", [&] { return read_emit(message.emit(), kinds, masks); });
    case v1::Behavior::kCustom:
      return Custom{message.custom().name(),
                    {message.custom().state().begin(), message.custom().state().end()}};
    case v1::Behavior::TYPE_NOT_SET:
      break;
  }
  refuse("", R"(needs a behaviour, such as "seek", "wander" or "emit")");
}

class BehaviorWriter {
 public:
  explicit BehaviorWriter(v1::Behavior& message) : message_(message) {}

  void operator()(const Seek& seek) { write_chase(seek, *message_.mutable_seek()); }
  void operator()(const Flee& flee) { write_chase(flee, *message_.mutable_flee()); }

  void operator()(const FollowWaypoints& follow) {
    v1::FollowWaypoints& written = *message_.mutable_follow_waypoints();
    for (const Vec2 point : follow.points) {
      *written.add_points() = to_message(point);
    }
    written.set_speed(follow.speed);
    written.set_loop(follow.loop);
  }

  void operator()(const Wander& wander) {
    v1::Wander& written = *message_.mutable_wander();
    written.set_speed(wander.speed);
    written.set_turn_rate(wander.turn_rate);
  }

  void operator()(const Accelerate& change) {
    v1::Accelerate& written = *message_.mutable_accelerate();
    written.set_acceleration(change.acceleration);
    written.set_turn_rate(change.turn_rate);
    if (change.max_speed) {
      written.set_max_speed(*change.max_speed);
    }
  }

  void operator()(const Emit& emit) {
    v1::Emit& written = *message_.mutable_emit();
    if (const EntitySpec* shot = emit.shot.get()) {
      *written.mutable_shot() = within("emit.shot", [&] { return to_message(*shot); });
    }
    written.set_pattern(write_pattern(emit.pattern));
    written.set_count(emit.count);
    written.set_speed(emit.speed);
    written.set_interval_ms(emit.interval_ms);
    written.set_angle(emit.angle);
    written.set_arc(emit.arc);
    written.set_turn(emit.turn);
    *written.mutable_target() = write_target(emit.target);
  }

  void operator()(const Custom& custom) {
    v1::Custom& written = *message_.mutable_custom();
    written.set_name(checked_text("custom.name", custom.name));
    written.mutable_state()->Add(custom.state.begin(), custom.state.end());
  }

 private:
  static void write_chase(const auto& chase, v1::Chase& written) {
    *written.mutable_target() = write_target(chase.target);
    written.set_speed(chase.speed);
    if (chase.turn_rate) {
      written.set_turn_rate(*chase.turn_rate);
    }
  }

  v1::Behavior& message_;
};

}  // namespace

std::vector<Behavior> from_message(const v1::BehaviorList& message, const Kinds& kinds,
                                   MaskReader& masks) {
  return convert_each("behaviors", message.items(), [&](const v1::Behavior& behavior) {
    return read_behavior(behavior, kinds, masks);
  });
}

v1::BehaviorList to_message(const std::vector<Behavior>& behaviors) {
  v1::BehaviorList message;
  for (std::size_t index = 0; index < behaviors.size(); ++index) {
    within(indexed("behaviors", index),
           [&] { std::visit(BehaviorWriter(*message.add_items()), behaviors[index]); });
  }
  return message;
}

Inputs from_message(const InputMessages& message) { return {message.begin(), message.end()}; }

InputMessages to_message(const Inputs& inputs) {
  InputMessages message;
  for (const auto& [name, value] : inputs) {
    message[checked_text("inputs", name)] = value;
  }
  return message;
}

}  // namespace foretick::io::detail
