#include "state/invariants.hpp"

#include <algorithm>
#include <cmath>

#include "state/draft.hpp"
#include "state/ranges.hpp"

namespace foretick::detail {
namespace {

/// What is wrong with one thing, as the rest of a sentence that names it; or null.
using Flaw = const char*;

bool are_finite(std::initializer_list<double> numbers) {
  return std::ranges::all_of(numbers, [](double number) { return std::isfinite(number); });
}

Flaw flaw_of_kinetics(const Kinetics& kinetics, Motion motion) {
  if (!are_finite({kinetics.position.x, kinetics.position.y, kinetics.velocity.x,
                   kinetics.velocity.y, kinetics.angle, kinetics.spin})) {
    return "has a pose or a velocity that is not finite";
  }
  const bool moves = kinetics.velocity != Vec2{} || kinetics.spin != 0;
  if (moves && (kinetics.dormant || motion == Motion::fixed)) {
    return "moves, though it is asleep or static";
  }
  if (kinetics.company == Company::none ? kinetics.resting : motion != Motion::dynamic) {
    return "has solid contacts, though it is not dynamic, or rests without any";
  }
  return nullptr;
}

Flaw flaw_of_logic(EntityView entity, const Table& table) {
  const LogicState* logic = entity.identity->logic.get();
  if (logic == nullptr) {
    return entity.profile().script ? "has a script and no logic state" : nullptr;
  }
  if (!table.has_logic) {
    return "has a logic state, in a table that claims to have none";
  }
  if (next_turn_of(*entity.identity) < table.next_turn) {
    return "has a turn before the first that its table knows of";
  }
  if (!is_in_range(*logic) || logic->digest != digest_of_logic(*logic)) {
    return "has a logic state that is out of range, or unlike its digest";
  }
  if (entity.kinetics->dormant && needs_ticks(*entity.identity)) {
    return "sleeps, though it has a behaviour, a lifetime or a message";
  }
  return nullptr;
}

Flaw flaw_of_row(const State& state, SharedTable State::*home, std::size_t row) {
  const Table& table = *(state.*home);
  const EntityView entity = table[row];
  const EntityId id = table.id(row);
  if (id <= (row == 0 ? 0 : table.id(row - 1)) || id >= id_limit) {
    return "is out of order in its table, or has an id out of range";
  }
  if (!entity.identity->profile) {
    return "has no profile";
  }
  if (entity.profile().has_sensor_parts && !table.has_sensor_parts) {
    return "has sensor parts, in a table that claims to have none";
  }
  if (home_of(entity) != home) {
    return "is in the wrong table";
  }
  if (const EntityView first = state.find(id); first && first.identity != entity.identity) {
    return "is in two tables";
  }
  const Flaw flaw = flaw_of_kinetics(*entity.kinetics, entity.profile().motion);
  return flaw != nullptr ? flaw : flaw_of_logic(entity, table);
}

/// Static terrain is exempt: carving wakes it, and only the sleepers near the hole.
bool disturbs_sleeper(EntityView mover, EntityView sleeper) {
  return !mover.kinetics->dormant && mover.profile().motion != Motion::fixed &&
         sleeper.kinetics->dormant && sleeper.profile().motion == Motion::dynamic &&
         is_solid_pair(mover.profile(), sleeper.profile());
}

Flaw flaw_of_contact(const Contact& contact, bool is_listed_live, const State& state,
                     const Rules& rules) {
  if (!has_sound_ends(contact)) {
    return "has its ends out of order";
  }
  const EntityView a = state.find(contact.a);
  const EntityView b = state.find(contact.b);
  if (!a || !(b || (is_wall(contact.b) && contact.b - id_limit < rules.walls.size()))) {
    return "has an end that does not exist";
  }
  if (is_listed_live != (!a.kinetics->dormant || (b && !b.kinetics->dormant))) {
    return is_listed_live ? "is live, though neither end is awake"
                          : "is dormant, though an end is awake";
  }
  if (b && !is_sensed(contact) && (disturbs_sleeper(a, b) || disturbs_sleeper(b, a))) {
    return "is solid, and between something awake and a dynamic sleeper";
  }
  if (!contact.touching && contact.count == 0) {
    return "neither touches nor is the solver's";
  }
  return has_sound_manifold(contact) ? nullptr : "has a manifold that is out of range";
}

Flaw flaw_of_joint(JointView joint, bool is_listed_live, const State& state) {
  if (!joint->definition || joint->b == 0 || joint->a == joint->b) {
    return "has no definition, or lacks two different ends";
  }
  bool any_awake = false;
  bool any_asleep = false;
  for (const EntityId id : joint->ends()) {
    const EntityView end = id == 0 ? EntityView() : state.find(id);
    if (id != 0 && !end) {
      return "has an end that does not exist";
    }
    if (end && end.profile().motion == Motion::dynamic) {
      (end.kinetics->dormant ? any_asleep : any_awake) = true;
    }
  }
  if (any_awake && any_asleep) {
    return "is between a dynamic entity that is awake and one that sleeps";
  }
  if (is_listed_live != any_awake) {
    return "is in the wrong table";
  }
  const auto is_finite = [](float impulse) { return std::isfinite(impulse); };
  return std::ranges::all_of(joint.stress->impulses, is_finite) &&
                 are_finite({joint.stress->force, joint.stress->torque})
             ? nullptr
             : "has a stress that is not finite";
}

std::optional<std::string> broken_in_joints(const State& state, JointTable Joints::*home) {
  const JointTable& table = state.joints.*home;
  JointId last = 0;
  for (std::size_t row = 0; row < table.size(); ++row) {
    const JointView joint = table[row];
    const Flaw flaw = joint->id <= std::exchange(last, joint->id)
                          ? "is out of order in its table"
                          : flaw_of_joint(joint, home == &Joints::live, state);
    if (flaw != nullptr) {
      return "joint " + std::to_string(joint->id) + " " + flaw;
    }
  }
  return std::nullopt;
}

std::optional<std::string> broken_in_table(const State& state, SharedTable State::*home) {
  for (std::size_t row = 0; row < (state.*home)->size(); ++row) {
    if (const Flaw flaw = flaw_of_row(state, home, row)) {
      return "entity " + std::to_string((state.*home)->id(row)) + " " + flaw;
    }
  }
  return std::nullopt;
}

std::optional<std::string> broken_in_list(const State& state, SharedContacts State::*list,
                                          const Rules& rules) {
  IdPair last;
  for (const Contact& contact : (state.*list)->items()) {
    const Flaw flaw = ids_of(contact) < std::exchange(last, ids_of(contact))
                          ? "is out of order in its list"
                          : flaw_of_contact(contact, list == &State::live_contacts, state, rules);
    if (flaw != nullptr) {
      return "the contact of " + std::to_string(contact.a) + " and " + std::to_string(contact.b) +
             " " + flaw;
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::string> broken_invariant(const State& state, const Rules& rules) {
  for (const Table* table : state.tables()) {
    if (table->roster->size() != table->kinetics.size()) {
      return "a table's roster and kinetics differ in length";
    }
  }
  for (const auto home : state_tables) {
    if (auto broken = broken_in_table(state, home)) {
      return broken;
    }
  }
  for (const auto home : joint_tables) {
    if (auto broken = broken_in_joints(state, home)) {
      return broken;
    }
  }
  if (auto broken = broken_in_list(state, &State::live_contacts, rules)) {
    return broken;
  }
  return broken_in_list(state, &State::dormant_contacts, rules);
}

}  // namespace foretick::detail
