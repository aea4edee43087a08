#include "rules.hpp"

#include <algorithm>
#include <utility>

namespace platformer {
namespace {

using namespace foretick;

constexpr double run_speed = 7;
constexpr double jump_speed = 14;  // Rises 3.3 m.
constexpr double hop_speed = 4;    // What is left of a jump when the button is let go.
constexpr double arm_length = 1.3;
constexpr Tick stun_ticks = 20;
constexpr Tick coin_ticks = 300;

/// The tags of messages. The `amount` of a blow is the way that it goes.
enum Tag : std::uint32_t { coin = 1, punch, stomp };

/// The numbers of the behaviour "fate".
enum Fate : std::uint8_t { score, home_x };

/// Whether a button has just gone down (1) or up (-1).
double change_of(BehaviorContext& self, const std::string& button, double& held) {
  const double now = self.input(button) != 0 ? 1 : 0;
  return now - std::exchange(held, now);
}

bool has_stomped(const BehaviorContext& self, const Collision& hit) {
  return hit.other_layer == "player" && dot(hit.normal, normalized(self.gravity())) > 0.7;
}

/// Runs, or reels from a blow.
void run(BehaviorContext& self) {
  double& stunned_until = self.state().at(0);
  const auto now = static_cast<double>(self.tick());
  for (const Message& message : self.messages()) {
    if (message.tag == punch || message.tag == stomp) {
      self.apply(KnockBack{.velocity = {8 * message.amount, message.tag == punch ? 6.0 : 0.0}});
      stunned_until = now + stun_ticks;
    }
  }
  self.walk(now < stunned_until ? 0 : run_speed * std::clamp(self.input("run"), -1.0, 1.0));
}

/// Jumps higher the longer the button is held, and once more in the air.
void jump(BehaviorContext& self) {
  double& jumps_left = self.state().at(1);
  const EntityState body = self.self();
  jumps_left = *body.grounded ? 2 : std::min(jumps_left, 1.0);

  const double change = change_of(self, "jump", self.state().at(0));
  if (change > 0 && jumps_left > 0) {
    self.apply(Jump{.speed = jump_speed, .in_air = true});
    --jumps_left;
  } else if (change < 0 && !*body.grounded && body.velocity.y > hop_speed) {
    self.apply(CutJump{.speed = hop_speed});
  } else if (self.input("duck") != 0) {
    self.drop();
  }
}

/// Punches the way that it last ran, and bounces off a head that it lands on.
void fight(BehaviorContext& self) {
  double& facing = self.state().at(1);
  if (const double way = self.input("run"); way != 0) {
    facing = way > 0 ? 1 : -1;
  }

  if (change_of(self, "punch", self.state().at(0)) > 0) {
    const Vec2 chest = self.self().position;
    const Ray arm{chest, chest + Vec2{facing * arm_length, 0}};
    if (const auto hit = self.cast_ray(arm, {.layers = {{"player"}}})) {
      self.send(hit->id, {.amount = facing, .tag = punch});
    }
  }
  for (const Collision& hit : self.hits()) {
    if (has_stomped(self, hit)) {
      self.send(hit.other, {.amount = facing, .tag = stomp});
      self.apply(Jump{.speed = 10, .in_air = true});
    }
  }
}

/// Keeps the score. A fall into the pit costs a coin, and leads back to the start.
void fate(BehaviorContext& self) {
  double& coins = self.state().at(score);
  for (const Message& message : self.messages()) {
    if (message.tag == coin) {
      self.report(took_coin, ++coins);
    } else {
      self.report(message.tag == punch ? was_punched : was_stomped, coins);
    }
  }
  if (self.self().position.y < -5) {
    coins = std::max(0.0, coins - 1);
    self.report(fell, coins);
    self.set_position({self.state().at(home_x), 5});
    self.set_velocity({});
  }
}

/// Goes to the first player to touch it, and comes back after a while.
void glitter(BehaviorContext& self) {
  double& back_at = self.state().at(0);
  if (!self.hits().empty()) {
    self.send(self.hits().front().other, {.tag = coin});
    back_at = static_cast<double>(self.tick() + coin_ticks);
  }

  const bool is_there = static_cast<double>(self.tick()) >= back_at;
  self.apply(SetFilter{.layer = "coin", .collides_with = {{"player"}}, .collidable = is_there});
  if (is_there) {
    self.sleep();
  } else {
    self.sleep_until(static_cast<Tick>(back_at));
  }
}

EntitySpec player(EntityId id, double x) {
  return {.id = id,
          .name = "player",
          .shape = Box{0.8, 1.6},
          .position = {x, 0.8},
          .motion = Motion::character,
          .mass = 60,
          .layer = "player",
          .behaviors = {Custom{"fate", {0, x}}, Custom{"run", {0}}, Custom{"jump", {0, 0}},
                        Custom{"fight", {0, 1}}},
          .character = {.step_height = 0.2, .push_force = 600, .has_weight = true, .blocks = true}};
}

EntitySpec slab(const std::string& name, double left, double right, double top) {
  return {.name = name,
          .shape = Box{right - left, 0.4},
          .position = {(left + right) / 2, top - 0.2},
          .motion = Motion::fixed};
}

}  // namespace

GameRules rules() {
  return {
      .name = "platformer",
      .version = "1",
      .behaviors = {
          {"run", run}, {"jump", jump}, {"fight", fight}, {"fate", fate}, {"glitter", glitter}}};
}

World make_level() {
  Options options;
  options.behaviors = rules().registry();
  World world({.gravity = {0, -30}, .bounds = Bounds{{-12, -10}, {12, 15}}}, options);
  world.spawn(player(first_player, -3));
  world.spawn(player(second_player, 3));

  world.spawn(slab("ground", -12, 4, 0));
  world.spawn(slab("ground", 10, 12, 0));
  EntitySpec belt = slab("belt", 4, 7, 0);  // It runs toward the pit.
  belt.surface_speed = 3;
  world.spawn(belt);
  for (EntitySpec ledge : {slab("ledge", -4, -1, 2.5), slab("ledge", 1, 4, 5)}) {
    ledge.one_way = Vec2{0, 1};
    world.spawn(ledge);
  }

  for (const double x : {-6.0, -9.0}) {
    world.spawn({.name = "crate", .shape = Box{1, 1}, .position = {x, 0.5}, .mass = 10});
  }
  for (const Vec2 place : {Vec2{0, 1}, Vec2{-3, 4}, Vec2{3, 7}, Vec2{-11, 3}, Vec2{11, 1}}) {
    world.spawn({.name = "coin",
                 .shape = Circle{0.3},
                 .position = place,
                 .motion = Motion::fixed,
                 .sensor = true,
                 .layer = "coin",
                 .collides_with = {{"player"}},
                 .behaviors = {Custom{"glitter", {0}}}});
  }
  return world;
}

SetInput input_of(EntityId player, const Pad& pad) {
  return {player,
          {{"run", pad.run},
           {"jump", pad.jump ? 1 : 0},
           {"duck", pad.duck ? 1 : 0},
           {"punch", pad.punch ? 1 : 0}}};
}

int score_of(const EntitySpec& player) {
  return static_cast<int>(std::get<Custom>(player.behaviors.at(0)).state.at(score));
}

}  // namespace platformer

FORETICK_PLUGIN(platformer::rules);
