#include "state/logic_state.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "foretick/time.hpp"
#include "math/digest.hpp"
#include "math/range_check.hpp"
#include "state/ranges.hpp"

namespace foretick::detail {
namespace {

constexpr double largest_number = std::numeric_limits<double>::max();
constexpr double max_inputs = 256;
constexpr double max_state_numbers = 65'536;

void add_collisions(const std::vector<Collision>& collisions, Digest& digest) {
  digest.add(collisions.size());
  for (const Collision& each : collisions) {
    digest.add(each.other, each.point, each.normal, each.impulse, each.speed);
    digest.add(each.part, each.other_part, each.other_user_data, each.other_layer, each.sensed);
  }
}

}  // namespace

Tick first_alarm(const LogicState& logic) {
  return logic.alarms.empty() ? 0 : std::ranges::min(logic.alarms);
}

Tick expiry_of(std::optional<double> lifetime_ms, Tick tick, int tick_rate) {
  if (!lifetime_ms) {
    return 0;
  }
  const Ticks life = Duration(Milliseconds(*lifetime_ms)).in_ticks(tick_rate);
  return tick + std::max<Tick>(1, life.whole + (life.fraction > 0 ? 1 : 0));
}

LogicState first_logic_state(const EntitySpec& spec, Tick tick, int tick_rate) {
  LogicState logic{.expires = expiry_of(spec.lifetime_ms, tick, tick_rate), .inputs = spec.inputs};
  logic.gait.walk = spec.motion == Motion::character ? spec.character.walk : 0;
  start_behaviors(logic, spec.behaviors, tick);
  return logic;
}

void start_behaviors(LogicState& logic, const std::vector<Behavior>& behaviors, Tick tick) {
  logic.since = behaviors.empty() ? 0 : tick;
  logic.states.clear();
  logic.alarms.clear();
  logic.news = {};
  for (const Behavior& behavior : behaviors) {
    const auto* custom = std::get_if<Custom>(&behavior);
    logic.states.push_back(custom != nullptr ? custom->state : std::vector<double>());
  }
}

std::uint64_t digest_of_logic(const LogicState& logic) {
  const Gait& gait = logic.gait;
  Digest digest;
  digest.add(logic.expires, logic.since, logic.states, logic.inputs.size(), logic.inbox.size());
  digest.add(gait.walk, gait.jump, gait.drop, gait.grounded, gait.ground, gait.dropping,
             gait.steering);
  if (gait.jumps_in_air || gait.is_commanded || gait.skid != 0 || !gait.waded.empty()) {
    digest.add(gait.jumps_in_air, gait.is_commanded, gait.skid, gait.waded);
  }
  for (const auto& [name, value] : logic.inputs) {
    digest.add(name, value);
  }
  for (const Message& message : logic.inbox) {
    digest.add(message.type, message.amount, message.impulse, message.sender);
    if (message.tag != 0) {
      digest.add(message.tag);
    }
  }
  if (!logic.alarms.empty()) {
    digest.add(logic.alarms);
  }
  if (!logic.news.empty()) {
    add_collisions(logic.news.hits, digest);
    add_collisions(logic.news.impacts, digest);
    add_collisions(logic.news.ends, digest);
  }
  return digest.value();
}

bool is_in_range(const LogicState& logic) {
  const auto is_finite = [](double number) { return std::isfinite(number); };
  const auto is_push = [](const Message& message) {
    return std::abs(message.impulse.x) <= max_push && std::abs(message.impulse.y) <= max_push;
  };
  const bool alarms_fit = logic.alarms.empty() || (logic.alarms.size() == logic.states.size() &&
                                                   std::ranges::min(logic.alarms) >= 0);
  const Gait& gait = logic.gait;
  return alarms_fit && logic.since >= 0 && logic.since <= max_tick &&
         std::ranges::all_of(logic.inbox, is_push) &&
         std::abs(gait.walk) + std::abs(gait.jump) + std::abs(gait.steering) <= 6 * max_speed &&
         std::abs(gait.skid) <= max_speed && std::ranges::is_sorted(gait.waded) &&
         std::ranges::all_of(logic.states, [&](const std::vector<double>& state) {
           return std::ranges::all_of(state, is_finite);
         });
}

void describe_logic(const LogicState& logic, EntitySpec& spec) {
  spec.inputs = logic.inputs;
  spec.character.walk = logic.gait.walk;
  for (std::size_t i = 0; i < spec.behaviors.size(); ++i) {
    if (auto* custom = std::get_if<Custom>(&spec.behaviors[i])) {
      custom->state = logic.states[i];
    }
  }
}

void copy_logic_fields(const EntitySpec& from, EntitySpec& to) {
  LogicState logic{.inputs = from.inputs, .gait = {.walk = from.character.walk}};
  start_behaviors(logic, from.behaviors, 0);
  logic.states.resize(to.behaviors.size());
  describe_logic(logic, to);
}

void check_logic_fields(const EntitySpec& spec) {
  check_inputs("inputs", spec.inputs);
  check_range("character.walk", spec.character.walk, -max_speed, max_speed);
  for (std::size_t i = 0; i < spec.behaviors.size(); ++i) {
    if (const auto* custom = std::get_if<Custom>(&spec.behaviors[i])) {
      check_state("behaviors[" + std::to_string(i) + "].custom.state", custom->state);
    }
  }
}

void check_inputs(std::string_view field, const Inputs& inputs) {
  if (static_cast<double>(inputs.size()) > max_inputs) {
    throw Error(ErrorCode::invalid_argument, std::string(field),
                "an entity may have " + to_text(max_inputs) + " inputs, not " +
                    std::to_string(inputs.size()));
  }
  for (const auto& [name, value] : inputs) {
    check_name(field, name);
    check_range(field, value, -largest_number, largest_number);
  }
}

void check_state(std::string_view field, const std::vector<double>& state) {
  if (static_cast<double>(state.size()) > max_state_numbers) {
    throw Error(
        ErrorCode::invalid_argument, std::string(field),
        "may hold " + to_text(max_state_numbers) + " numbers, not " + std::to_string(state.size()));
  }
  for (const double number : state) {
    check_range(field, number, -largest_number, largest_number);
  }
}

}  // namespace foretick::detail
