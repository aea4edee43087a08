#include "service/players/grant.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include "foretick/wire/wording.hpp"
#include "service/status.hpp"

namespace foretick::server {
namespace {

using google::protobuf::FieldDescriptor;
using io::in_quotes;
using io::refuse;

/// So that a token fits in the 8 KiB that gRPC and proxies allow for headers.
constexpr int most_entities = 64;

constexpr double longest_ms = 3'600'000;

/// Kept from players, so that it can withdraw whatever they file.
constexpr std::uint32_t hiding_revision = std::numeric_limits<std::uint32_t>::max();

const google::protobuf::OneofDescriptor& action_fields() {
  return *v1::Command::descriptor()->FindOneofByName("action");
}

// A joint may hold any entity, and its id is not an entity's.
std::vector<std::string> grantable_actions() {
  std::vector<std::string> names;
  for (int i = 0; i < action_fields().field_count(); ++i) {
    if (const std::string& name = action_fields().field(i)->name(); !name.ends_with("_joint")) {
      names.push_back(name);
    }
  }
  return names;
}

void check_actions(const google::protobuf::RepeatedPtrField<std::string>& actions) {
  const std::vector<std::string> known = grantable_actions();
  for (const std::string& action : actions) {
    if (std::ranges::count(known, action) == 0) {
      refuse("actions", in_quotes(action) + " is not one that a player can have; " +
                            io::suggestion(action, known));
    }
    if (std::ranges::count(actions, action) > 1) {
      refuse("actions", in_quotes(action) + " is listed twice");
    }
  }
}

void check_milliseconds(const char* field, double ms) {
  if (!(ms >= 0 && ms <= longest_ms)) {
    refuse(field, fmt::format("must be from 0 to {}, not {}", longest_ms, ms));
  }
}

/// Empty for an action that names none, such as a spawn that leaves its id to the engine.
std::optional<EntityId> entity_of(const v1::Command& command, const FieldDescriptor& action) {
  const auto& message = v1::Command::GetReflection()->GetMessage(command, &action);
  const FieldDescriptor* id = action.message_type()->FindFieldByName("id");
  if (id == nullptr || (command.has_spawn() && command.spawn().id() == 0)) {
    return std::nullopt;
  }
  return message.GetReflection()->GetUInt64(message, id);
}

/// Empty if it is granted.
std::string objection_to(const v1::Command& command, const v1::Grant& grant) {
  if (command.source() != grant.source()) {
    return fmt::format("source: the token is for source {}, not {}", grant.source(),
                       command.source());
  }
  if (command.revision() == hiding_revision) {
    return "revision: a player's must be below 2^32 - 1";
  }
  const auto* action =
      v1::Command::GetReflection()->GetOneofFieldDescriptor(command, &action_fields());
  if (action == nullptr || command.has_withdraw()) {
    return "";  // The first is refused when it is read.
  }

  if (std::ranges::count(grant.actions(), action->name()) == 0) {
    return action->name() + ": the token does not grant this action";
  }
  const std::optional<EntityId> entity = entity_of(command, *action);
  if (entity && std::ranges::count(grant.entities(), *entity) == 0) {
    return fmt::format("{}.id: the token does not grant entity {}", action->name(), *entity);
  }
  return "";
}

Ticks ticks_in(double ms, int tick_rate) { return Duration(Milliseconds(ms)).in_ticks(tick_rate); }

/// Empty if it is in time.
std::string fault_in_timing(const v1::Command& command, const v1::Grant& grant,
                            const Timeline& timeline) {
  const Tick present = timeline.tick();
  const Tick tick = command.has_tick() ? command.tick() : present;
  const int tick_rate = timeline.settings().tick_rate;
  if (const Tick last = present + ticks_in(grant.max_early_ms(), tick_rate).whole; tick > last) {
    return fmt::format("is {}, but the token's max_early_ms allows no later than {}", tick, last);
  }

  const std::optional<Command> filed = timeline.command(command.source(), command.sequence());
  if (filed && filed->revision >= command.revision()) {
    return "";
  }
  if (filed && *filed->tick < present && *filed->tick != tick) {
    return fmt::format("must stay {}, since the command has acted then", *filed->tick);
  }
  if (const Tick first = present - ticks_in(grant.max_late_ms(), tick_rate).whole; tick < first) {
    return fmt::format("is {}, but the token's max_late_ms allows no earlier than {}", tick, first);
  }
  return "";
}

}  // namespace

v1::Grant completed(v1::Grant grant) {
  if (grant.actions().empty()) {
    grant.add_actions("set_input");
  }
  grant.set_max_rate(grant.has_max_rate() ? grant.max_rate() : 240);
  grant.set_max_late_ms(grant.has_max_late_ms() ? grant.max_late_ms() : 250);
  grant.set_max_early_ms(grant.has_max_early_ms() ? grant.max_early_ms() : 1000);
  grant.set_max_streams(grant.has_max_streams() ? grant.max_streams() : 4);

  if (grant.source() == 0) {
    refuse("source", "must be 1 or more, since 0 is the operator's");
  }
  if (grant.entities_size() > most_entities) {
    refuse("entities",
           fmt::format("there are {}, and the most is {}", grant.entities_size(), most_entities));
  }
  if (grant.max_rate() < 2) {
    refuse("max_rate", "must be 2 or more, for a call and its command");
  }
  check_actions(grant.actions());
  check_milliseconds("foresight_ms", grant.foresight_ms());
  check_milliseconds("max_late_ms", grant.max_late_ms());
  check_milliseconds("max_early_ms", grant.max_early_ms());
  return grant;
}

void check_granted(const v1::Grant& grant, const std::string& list,
                   const io::CommandMessages& commands) {
  for (int i = 0; i < commands.size(); ++i) {
    if (const std::string objection = objection_to(commands[i], grant); !objection.empty()) {
      throw CallError(Code::permission_denied, fmt::format("{}[{}].{}", list, i, objection));
    }
  }
}

void check_timely(const v1::Grant& grant, const io::CommandMessages& commands,
                  const Timeline& timeline) {
  for (int i = 0; i < commands.size(); ++i) {
    if (const std::string fault = fault_in_timing(commands[i], grant, timeline); !fault.empty()) {
      throw CallError(Code::out_of_range, fmt::format("commands[{}].tick: {}", i, fault));
    }
  }
}

void check_foreseeable(const v1::Grant& grant, Ticks ahead, int tick_rate) {
  if (ahead > ticks_in(grant.foresight_ms(), tick_rate)) {
    throw CallError(Code::permission_denied,
                    fmt::format("that time is further ahead than the token's foresight_ms of {}",
                                grant.foresight_ms()));
  }
}

void hide_pending_commands(const v1::Grant& grant, Timeline& timeline) {
  if (grant.foresight_ms() == 0) {
    return;  // They act after all that it can ask about.
  }
  std::vector<Command> withdrawals;
  for (const Command& command :
       timeline.commands(timeline.tick(), std::numeric_limits<Tick>::max())) {
    if (command.source != grant.source()) {
      withdrawals.push_back(
          {command.tick, command.source, command.sequence, hiding_revision, Withdraw{}});
    }
  }
  timeline.submit(withdrawals);
}

}  // namespace foretick::server
