#include "state/command_log.hpp"

#include <algorithm>

#include "math/range_check.hpp"

namespace foretick {

EntityId spawned_id(std::uint32_t source, std::uint64_t sequence) {
  return first_derived_id + detail::digest_of(source, sequence) % first_derived_id;
}

namespace detail {
namespace {

void check_in_time(Tick tick, Tick earliest, const std::string& what) {
  if (tick < earliest) {
    throw Error(ErrorCode::too_late, "tick",
                what + " tick " + std::to_string(tick) + ", but the earliest that can change is " +
                    std::to_string(earliest));
  }
}

void check_name_and_tick(const Command& command) {
  if (!command.sequence && command.source != 0) {
    throw Error(ErrorCode::invalid_argument, "sequence", "is needed when the source is not 0");
  }
  if (!command.sequence && std::holds_alternative<Withdraw>(command.action)) {
    throw Error(ErrorCode::invalid_argument, "sequence", "must name the command to withdraw");
  }
  if (command.sequence >= id_limit) {
    throw Error(ErrorCode::invalid_argument, "sequence",
                "must be below 2^53, not " + std::to_string(*command.sequence));
  }
  check_range("tick", static_cast<double>(command.tick.value_or(0)), 0,
              static_cast<double>(max_tick));
}

}  // namespace

CommandLog::Batch CommandLog::check(std::span<const Command> commands, Times times,
                                    const Rules& rules, ProfileCache& profiles) const {
  Batch batch;
  batch.next_sequence_ = next_sequence_;
  for (const Command& command : commands) {
    // Counted names must not run into those that are given later in the batch.
    if (command.source == 0 && command.sequence && *command.sequence < id_limit) {
      batch.next_sequence_ = std::max(batch.next_sequence_, *command.sequence + 1);
    }
  }

  for (std::size_t i = 0; i < commands.size(); ++i) {
    try {
      check_one(commands[i], times, rules, profiles, batch);
    } catch (const Error& error) {
      throw error.within("commands[" + std::to_string(i) + "]");
    }
  }
  for (Receipt& receipt : batch.receipts) {
    receipt.tick = find({receipt.source, receipt.sequence}, batch)->tick;
  }
  return batch;
}

void CommandLog::check_one(const Command& command, Times times, const Rules& rules,
                           ProfileCache& profiles, Batch& batch) const {
  check_name_and_tick(command);
  const Name name{command.source, command.sequence ? *command.sequence : batch.next_sequence_++};
  batch.receipts.push_back({name.first, name.second});

  Entry entry{.tick = command.tick.value_or(times.present),
              .revision = command.revision,
              .checked = within_field(name_of(command.action), [&] {
                return std::make_shared<const CheckedAction>(check_action(
                    command.action, spawned_id(name.first, name.second), rules, profiles));
              })};
  const Entry* old = find(name, batch);
  entry.last_tick = old != nullptr ? std::max(old->last_tick, entry.tick) : entry.tick;

  if (old != nullptr && old->revision == entry.revision) {
    if (old->checked->action != command.action || old->tick != command.tick.value_or(old->tick)) {
      throw Error(ErrorCode::conflict, "revision",
                  "source " + std::to_string(name.first) + ", sequence " +
                      std::to_string(name.second) + " already has other content at revision " +
                      std::to_string(entry.revision) + "; raise the revision to replace it");
    }
    return;
  }
  if (old != nullptr && old->revision > entry.revision) {
    batch.entries_[name] = {old->tick, old->revision, old->checked, entry.last_tick};
    return;
  }

  check_in_time(entry.tick, times.earliest, "is for");
  for (const Entry* version : {old, static_cast<const Entry*>(&entry)}) {
    if (version != nullptr && version->checked->target != 0) {
      check_in_time(version->tick, times.earliest, "replaces a command for");
      batch.targets[version->tick].push_back(version->checked->target);
    }
  }
  batch.entries_[name] = std::move(entry);
}

const CommandLog::Entry* CommandLog::find(Name name, const Batch& batch) const {
  const auto found = batch.entries_.find(name);
  return found != batch.entries_.end() ? &found->second : by_name_.find(name);
}

void CommandLog::file(const Batch& batch) {
  for (const auto& [name, entry] : batch.entries_) {
    erase(name);
    by_name_.insert(name, entry);
    by_tick_.insert({entry.tick, name}, entry.checked);
    by_last_tick_.insert({entry.last_tick, name}, {});
  }
  next_sequence_ = batch.next_sequence_;
}

void CommandLog::erase(Name name) {
  if (const Entry* entry = by_name_.find(name)) {
    by_tick_.erase({entry->tick, name});
    by_last_tick_.erase({entry->last_tick, name});
    by_name_.erase(name);
  }
}

std::vector<const CheckedAction*> CommandLog::actions_at(Tick tick) const {
  std::vector<const CheckedAction*> actions;
  for (auto entry = by_tick_.lower_bound({tick, {}});
       entry != by_tick_.end() && entry->first.first == tick; ++entry) {
    actions.push_back(entry->second.get());
  }
  return actions;
}

std::optional<Command> CommandLog::command_named(Name name) const {
  const Entry* entry = find(name, {});
  if (entry == nullptr) {
    return std::nullopt;
  }
  return Command{entry->tick, name.first, name.second, entry->revision, entry->checked->action};
}

std::vector<Command> CommandLog::commands_between(Tick from, Tick to) const {
  std::vector<Command> commands;
  for (auto entry = by_tick_.lower_bound({from, {}});
       entry != by_tick_.end() && entry->first.first < to; ++entry) {
    commands.push_back(command_named(entry->first.second).value());
  }
  return commands;
}

std::optional<Tick> CommandLog::next_tick_from(Tick tick) const {
  const auto next = by_tick_.lower_bound({tick, {}});
  return next != by_tick_.end() ? std::optional(next->first.first) : std::nullopt;
}

std::optional<Tick> CommandLog::last_active_tick() const {
  const auto* last = by_tick_.find_last(
      [](const auto& entry) { return !std::holds_alternative<Withdraw>(entry.second->action); });
  return last != nullptr ? std::optional(last->first.first) : std::nullopt;
}

void CommandLog::forget_before(Tick tick, Tick replayed_from) {
  while (remembers_before(tick)) {
    by_name_.erase(by_last_tick_.begin()->first.second);
    by_last_tick_.erase(by_last_tick_.begin()->first);
  }
  while (!by_tick_.empty() && by_tick_.begin()->first.first < replayed_from) {
    by_tick_.erase(by_tick_.begin()->first);
  }
}

std::size_t CommandLog::memory_bytes() const {
  return by_name_.memory_bytes() + by_tick_.memory_bytes() + by_last_tick_.memory_bytes() +
         by_name_.size() * sizeof(CheckedAction);
}

std::vector<Command> CommandLog::commands_from(Tick tick) const {
  std::vector<Command> commands;
  for (const auto& [name, entry] : by_name_) {
    if (entry.tick >= tick) {
      commands.push_back(
          {entry.tick, name.first, name.second, entry.revision, entry.checked->action});
    } else if (entry.last_tick >= tick) {
      commands.push_back({entry.last_tick, name.first, name.second, entry.revision, Withdraw{}});
    }
  }
  return commands;
}

}  // namespace detail
}  // namespace foretick
