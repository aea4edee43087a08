#pragma once

#include <map>
#include <optional>
#include <span>
#include <tuple>
#include <variant>

#include "math/shared_map.hpp"
#include "state/action.hpp"

namespace foretick::detail {

/// The targets whose commands changed, at each tick: entities' ids, joints' keys and `world_key`.
using Targets = std::map<Tick, std::vector<EntityId>>;

/// The winning revision of each named command. Copies share all that they have in common.
class CommandLog {
 private:
  using Name = std::pair<std::uint32_t, std::uint64_t>;

  struct Entry {
    Tick tick = 0;
    std::uint32_t revision = 0;
    std::shared_ptr<const CheckedAction> checked;
    Tick last_tick = 0;  ///< Of any revision seen, so that a stale one is known for stale.
  };

 public:
  /// When commands may act: from `earliest` on, and at `present` unless they say otherwise.
  struct Times {
    Tick earliest = 0;
    Tick present = 0;
  };

  /// Commands that have been checked against a log, and not yet filed in it.
  class Batch {
   public:
    std::vector<Receipt> receipts;
    Targets targets;

   private:
    friend class CommandLog;

    std::map<Name, Entry> entries_;
    std::uint64_t next_sequence_ = 0;
  };

  /// Throws an Error whose field starts with `commands[i]`, for the first that cannot be filed.
  [[nodiscard]] Batch check(std::span<const Command> commands, Times times, const Rules& rules,
                            ProfileCache& profiles) const;

  /// Takes a batch that this log has just checked.
  void file(const Batch& batch);

  /// The actions of one tick, in order of name.
  [[nodiscard]] std::vector<const CheckedAction*> actions_at(Tick tick) const;

  [[nodiscard]] std::optional<Command> command_named(Name name) const;

  /// From `from` to the tick before `to`, in order of tick and name. None may be forgotten yet.
  [[nodiscard]] std::vector<Command> commands_between(Tick from, Tick to) const;

  /// The first tick that has a command, from `tick` on.
  [[nodiscard]] std::optional<Tick> next_tick_from(Tick tick) const;

  /// The tick of the last command that is not a withdrawal.
  [[nodiscard]] std::optional<Tick> last_active_tick() const;

  /// Whether `forget_before` would change anything.
  [[nodiscard]] bool remembers_before(Tick tick) const {
    return !by_last_tick_.empty() && by_last_tick_.begin()->first.first < tick;
  }

  /// Forgets the names of commands before `tick`, but keeps their actions from `replayed_from` on.
  void forget_before(Tick tick, Tick replayed_from);

  /// Commands that rebuild the log from `tick` on. One that has acted but whose name is still
  /// needed comes back as a withdrawal.
  [[nodiscard]] std::vector<Command> commands_from(Tick tick) const;

  /// Without what actions hold on the heap.
  [[nodiscard]] std::size_t memory_bytes() const;

  [[nodiscard]] std::uint64_t next_sequence() const { return next_sequence_; }
  void count_sequences_from(std::uint64_t next) { next_sequence_ = next; }

 private:
  void check_one(const Command& command, Times times, const Rules& rules, ProfileCache& profiles,
                 Batch& batch) const;
  [[nodiscard]] const Entry* find(Name name, const Batch& batch) const;
  void erase(Name name);

  SharedMap<Name, Entry> by_name_;
  SharedMap<std::pair<Tick, Name>, std::shared_ptr<const CheckedAction>> by_tick_;
  SharedMap<std::pair<Tick, Name>, std::monostate> by_last_tick_;
  std::uint64_t next_sequence_ = 1;
};

}  // namespace foretick::detail
