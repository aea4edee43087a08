// Bytes as a series of late, revised and withdrawn commands for a timeline, which is held to plain
// re-simulation.

#include "foretick/timeline.hpp"
#include "fuzz/choices.hpp"
#include "fuzz/targets.hpp"
#include "workloads/random_world.hpp"
#include "workloads/trace.hpp"

namespace foretick::fuzz {
namespace {

/// The parts of commands, from an input's bytes.
class CommandChoices : public Choices {
 public:
  using Choices::Choices;

  Part part() {
    return {.shape = Circle{number()},
            .position = vector(),
            .density = perhaps(number()),
            .friction = perhaps(number()),
            .surface_speed = perhaps(number()),
            .sensor = below(3) == 0};
  }

  SetProperties properties(EntityId id) {
    return {.id = id,
            .motion = perhaps(static_cast<Motion>(below(4))),
            .gravity_scale = perhaps(number()),
            .linear_damping = perhaps(number()),
            .fixed_rotation = perhaps(flag()),
            .sensor = perhaps(flag()),
            .one_way = perhaps(vector()),
            .impact_threshold = perhaps(number()),
            .character = perhaps(
                Character{.push_force = perhaps(number()), .has_weight = flag(), .blocks = flag()}),
            .no_one_way = flag()};
  }

  /// Each part is given half of the time.
  JointKind joint_kind() {
    const auto limits = perhaps(JointLimits{perhaps(-number()), perhaps(number())});
    const auto motor = perhaps(JointMotor{number(), number()});
    const auto spring = perhaps(JointSpring{number(), number()});
    switch (below(std::variant_size_v<JointKind>)) {
      case 0:
        return Revolute{limits, motor, spring};
      case 1:
        return Prismatic{vector(), limits, motor, spring};
      case 2:
        return Wheel{vector(), limits, motor, spring};
      case 3:
        return Distance{perhaps(number()), limits, motor, spring};
      case 4:
        return Weld{spring};
      case 5:
        return Drive{.max_force = number(), .max_torque = number(), .spring = spring};
      case 6:
        return Pulley{vector(), vector(), number()};
      default:
        return Gear{number(), below(4)};
    }
  }

  template <class Value>
  std::optional<Value> perhaps(Value value) {
    return below(2) == 0 ? std::nullopt : std::optional(value);
  }
};

/// A timeline, and a plain world at the start of its window that is given the same commands.
class Rivals {
 public:
  explicit Rivals(std::string_view input)
      : choices_(input),
        random_(choices_.below(256), 9),
        oldest_(random_.scenario(0).world(small_options())),
        timeline_(oldest_, chosen_window()) {}

  /// Returns how many batches were taken.
  int play() {
    constexpr int most_moves = 12;
    int taken = 0;
    for (int move = 0; move < most_moves && choices_.has_more() && !timeline_.failure(); ++move) {
      if (choices_.below(3) == 0) {
        advance();
      } else {
        taken += submit() ? 1 : 0;
      }
    }
    compare_window();
    return taken;
  }

 private:
  Window chosen_window() {
    return {Ticks{choices_.below(5)}, Ticks{choices_.below(5)},
            choices_.below(8) == 0 ? 0 : Window().memory_budget};
  }

  Action chosen_action() {
    const EntityId id = choices_.below(32);
    switch (choices_.below(26)) {
      case 0:
        return Withdraw{};
      case 1:
        return Destroy{id};
      case 2:
        return SetPosition{id, choices_.vector()};
      case 3:
        return SetVelocity{id, choices_.vector()};
      case 4:
        return SetAngularVelocity{id, choices_.number()};
      case 5:
        return ApplyImpulse{id, choices_.vector(), choices_.vector()};
      case 6:
        return ApplyForce{id, choices_.vector(), choices_.vector()};
      case 7:
        return SetShape{id, Box{choices_.number(), choices_.number()}};
      case 8:
        return SetMaterial{.id = id, .mass = choices_.number(), .friction = choices_.number()};
      case 9:
        return Carve{id, choices_.vector(), choices_.number()};
      case 10:
        return Walk{id, choices_.number()};
      case 11:
        return Spawn{{.id = id,
                      .shape = Circle{choices_.number()},
                      .position = choices_.vector(),
                      .motion = static_cast<Motion>(choices_.below(4))}};
      case 12:
      case 13:
      case 14:
      case 15:
        return chosen_joint_action(id);
      case 16:
      case 17:
      case 18:
      case 19:
        return random_.action();
      default:
        return chosen_game_action(id);
    }
  }

  Action chosen_game_action(EntityId id) {
    switch (choices_.below(10)) {
      case 0:
        return Wake{id};
      case 1:
        return SetGravity{choices_.vector()};
      case 2:
        return Blast{choices_.vector(), choices_.number(), choices_.number(),
                     choices_.below(5) / 4.0};
      case 3:
        return KnockBack{id, choices_.vector()};
      case 4:
        return CutJump{id, choices_.number()};
      case 5:
        return Jump{id, choices_.number(), choices_.flag()};
      case 6:
        return SetMaterial{.id = id,
                           .rolling_resistance = choices_.perhaps(choices_.number()),
                           .surface_speed = choices_.perhaps(choices_.number())};
      case 7:
        return SetShape{id, Compound{{choices_.part(), choices_.part()}}};
      default:
        return choices_.properties(id);
    }
  }

  Action chosen_joint_action(EntityId entity) {
    const JointId id = choices_.below(8);
    switch (choices_.below(4)) {
      case 0:
        return RemoveJoint{id};
      case 1:
        return SetJoint{.id = id,
                        .anchor_b = choices_.perhaps(choices_.vector()),
                        .break_torque = choices_.perhaps(choices_.number()),
                        .kind = choices_.perhaps(choices_.joint_kind()),
                        .no_spring = choices_.below(4) == 0};
      default:
        return AddJoint{{.id = id,
                         .a = choices_.below(32),
                         .b = entity,
                         .anchor = choices_.perhaps(choices_.vector()),
                         .collide = choices_.below(2) == 0,
                         .break_force = choices_.perhaps(choices_.number()),
                         .kind = choices_.joint_kind()}};
    }
  }

  /// Names are few, so that many commands revise or repeat another.
  Command chosen_command() {
    return {timeline_.first_tick() - 1 + choices_.below(9), choices_.below(2), choices_.below(24),
            choices_.below(4), chosen_action()};
  }

  bool submit() {
    std::vector<Command> batch(1 + choices_.below(2));
    for (Command& command : batch) {
      command = chosen_command();
    }

    World plain = oldest_;
    const auto expected = workloads::error_of([&] { plain.schedule(batch); });
    if (!expected && choices_.below(4) == 0) {
      compare_rollout(batch, plain);
    }
    const auto refusal = workloads::error_of([&] {
      (void)(choices_.below(4) == 0 ? timeline_.adopt(timeline_.what_if(Plan{batch}))
                                    : timeline_.submit(batch));
    });
    require(refusal == expected || refusal == ErrorCode::limit_exceeded,
            "a timeline refuses what a world refuses");
    if (!refusal) {
      oldest_ = plain;
    }
    return !refusal;
  }

  /// `plain` has the batch already.
  void compare_rollout(const std::vector<Command>& batch, World plain) {
    const Ticks horizon{choices_.below(7)};
    std::vector<Outcome> outcomes;
    const auto refusal = workloads::error_of([&] {
      outcomes = timeline_.roll_out(std::array{Plan{batch}}, {.horizon = horizon, .hash = true});
    });
    require(!refusal || refusal == ErrorCode::limit_exceeded, "only a limit stops a rollout");
    while (!refusal && plain.tick() < timeline_.tick() + horizon.whole) {
      plain.step();
    }
    require(refusal || outcomes.front().hash == plain.hash(), "a rollout ends as a plain world");
  }

  void advance() {
    const auto refusal = workloads::error_of([&] { timeline_.advance(); });
    require(!refusal || refusal == ErrorCode::limit_exceeded, "only a limit stops a timeline");
    if (oldest_.tick() < timeline_.first_tick()) {
      require(std::ranges::equal(oldest_.step(), timeline_.final_events()),
              "final events are a plain world's");
    }
  }

  void compare_window() const {
    World plain = oldest_;
    while (plain.tick() < timeline_.last_tick()) {
      const Ticks from{plain.tick() - timeline_.tick()};
      const Ticks to{from.whole + 1};
      require(timeline_.events(from, to) == workloads::as_predicted(plain.step()),
              "the events of tick " + std::to_string(plain.tick()) + " are a plain world's");
      require(timeline_.hash(to) == plain.hash(),
              "the state at tick " + std::to_string(plain.tick()) + " is a plain world's");
    }
    require(!timeline_.failure() || workloads::error_of([&] { plain.step(); }),
            "a future ends only where a plain world fails");
  }

  CommandChoices choices_;
  workloads::RandomWorld random_;
  World oldest_;
  Timeline timeline_;
};

bool run_commands(std::string_view input) { return Rivals(input).play() > 0; }

Inputs commands_seeds() {
  Inputs seeds;
  for (std::uint64_t seed = 0; seed < 16; ++seed) {
    workloads::Random random(seed);
    std::string& bytes = seeds["random-" + std::to_string(seed)];
    while (bytes.size() < 160) {
      bytes += static_cast<char>(random.below(240));
    }
  }
  return seeds;
}

}  // namespace

Target commands_target() { return {"commands", run_commands, commands_seeds}; }

}  // namespace foretick::fuzz
