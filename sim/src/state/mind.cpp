#include "state/mind.hpp"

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

}  // namespace

Mind first_mind(const EntitySpec& spec, Tick tick, int tick_rate) {
  Mind mind{.inputs = spec.inputs};
  if (spec.lifetime_ms) {
    const Ticks life = Duration(Milliseconds(*spec.lifetime_ms)).in_ticks(tick_rate);
    mind.expires = tick + std::max<Tick>(1, life.whole + (life.fraction > 0 ? 1 : 0));
  }
  mind.gait.walk = spec.motion == Motion::character ? spec.character.walk : 0;
  start_behaviors(mind, spec.behaviors, tick);
  return mind;
}

void start_behaviors(Mind& mind, const std::vector<Behavior>& behaviors, Tick tick) {
  mind.since = behaviors.empty() ? 0 : tick;
  mind.states.clear();
  mind.hits.clear();
  for (const Behavior& behavior : behaviors) {
    const auto* custom = std::get_if<Custom>(&behavior);
    mind.states.push_back(custom != nullptr ? custom->state : std::vector<double>());
  }
}

std::uint64_t digest_of_mind(const Mind& mind) {
  const Gait& gait = mind.gait;
  Digest digest;
  digest.add(mind.expires, mind.since, mind.states, mind.inputs.size(), mind.inbox.size());
  digest.add(gait.walk, gait.jump, gait.drop, gait.grounded, gait.ground, gait.dropping,
             gait.steering);
  for (const auto& [name, value] : mind.inputs) {
    digest.add(name, value);
  }
  for (const Message& message : mind.inbox) {
    digest.add(message.type, message.amount, message.impulse, message.sender);
  }
  for (const Collision& hit : mind.hits) {
    digest.add(hit.other, hit.point, hit.normal, hit.impulse);
  }
  return digest.value();
}

bool is_in_range(const Mind& mind) {
  const auto is_finite = [](double number) { return std::isfinite(number); };
  const auto is_push = [](const Message& message) {
    return std::abs(message.impulse.x) <= max_push && std::abs(message.impulse.y) <= max_push;
  };
  const Gait& gait = mind.gait;
  return mind.since >= 0 && mind.since <= max_tick && std::ranges::all_of(mind.inbox, is_push) &&
         std::abs(gait.walk) + std::abs(gait.jump) + std::abs(gait.steering) <= 3 * max_speed &&
         std::ranges::all_of(mind.states, [&](const std::vector<double>& state) {
           return std::ranges::all_of(state, is_finite);
         });
}

void describe_mind(const Mind& mind, EntitySpec& spec) {
  spec.inputs = mind.inputs;
  spec.character.walk = mind.gait.walk;
  for (std::size_t i = 0; i < spec.behaviors.size(); ++i) {
    if (auto* custom = std::get_if<Custom>(&spec.behaviors[i])) {
      custom->state = mind.states[i];
    }
  }
}

void copy_mind_fields(const EntitySpec& from, EntitySpec& to) {
  Mind mind{.inputs = from.inputs, .gait = {.walk = from.character.walk}};
  start_behaviors(mind, from.behaviors, 0);
  mind.states.resize(to.behaviors.size());
  describe_mind(mind, to);
}

void check_mind_fields(const EntitySpec& spec) {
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
