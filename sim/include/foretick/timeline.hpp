#pragma once

#include <chrono>
#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "foretick/export.hpp"
#include "foretick/outlook.hpp"
#include "foretick/stop_check.hpp"

namespace foretick {

namespace detail {
class WorkspacePool;
}

/// How much a timeline keeps. Times are rounded up to whole ticks.
struct Window {
  Duration past = std::chrono::milliseconds(250);
  Duration future = std::chrono::seconds(1);

  /// Bytes. Over it, fewer frames are kept and the rest are recomputed when needed, with the same
  /// answers. Up to five frames are kept however small it is.
  std::size_t memory_budget = std::size_t{2} << 30U;
};

/// Told each tick that has been stepped whole, perhaps by many threads at once.
using Progress = std::function<void(Tick)>;

/// Told the bytes that each tick which is stepped whole adds to the one before, whether or not it
/// is kept, and perhaps by many threads at once. It may throw, to refuse a world that grows too
/// large: an `Error` fails that tick, and anything else ends the call, which changes nothing.
using GrowthCheck = std::function<void(std::size_t)>;

/// What it took to work commands into a timeline.
struct RepairStats {
  std::size_t sparse_ticks = 0;  ///< Ticks run again for only the entities that a change reached,
  std::size_t entity_ticks = 0;  ///< and those entities, summed over the ticks.
  std::size_t full_ticks = 0;    ///< Ticks run again for the whole world.
};

/// What commands changed, anywhere in the window.
struct Changes {
  std::vector<Receipt> receipts{};   ///< One for each command.
  std::vector<EntityId> entities{};  ///< Those whose state differs at some tick, in id order.

  /// Events in order. One that only changed is in both lists, with the same key.
  std::vector<Event> withdrawn{};
  std::vector<Event> added{};

  RepairStats stats{};
  std::vector<JointId> joints{};  ///< As `entities`.
};

/// The past and future that a plan would give. It stays valid whatever its timeline does next.
class FORETICK_API Branch : public Outlook {
 public:
  /// How it differs from the timeline that it was made from.
  [[nodiscard]] const Changes& changes() const { return changes_; }

 private:
  friend class Timeline;

  Branch(std::shared_ptr<const detail::History> history, Plan plan, Changes changes,
         std::weak_ptr<const detail::History> parent);

  Plan plan_;
  Changes changes_;
  std::weak_ptr<const detail::History> parent_;
};

/// A world with a window of past and future ticks around its present, kept right as commands come.
///
/// A command costs what it changes: only the entities that it reaches are simulated again, and
/// the result is that of a plain world that had the command on time, bit for bit. A timeline is a
/// value, like a world, and a call that throws `Error` leaves it as it was.
class FORETICK_API Timeline : public Outlook {
 public:
  /// Starts at the world's present, with its options and scheduled commands but not its stop check.
  explicit Timeline(const World& world, const Window& window = {}, StopCheck stop = {},
                    Progress progress = {}, GrowthCheck growth = {});

  /// For every later call on this timeline, and on the copies and branches made from it.
  void set_stop_check(StopCheck stop);
  void set_growth_check(GrowthCheck growth);

  /// Files commands for the kept past, the present or the future: all of them, or none.
  /// Throws Error{too_late} for a tick before `first_tick`, or a revision of a command there.
  /// A command's name is remembered until its tick leaves the window.
  Changes submit(std::span<const Command> commands);
  Changes submit(const Command& command);

  /// The winning revisions of the commands for the ticks from `from` to the one before `to`, in the
  /// order that they act. Ticks before `first_tick` have none.
  [[nodiscard]] std::vector<Command> commands(Tick from, Tick to) const;

  /// The winning revision of that name, while it is remembered.
  [[nodiscard]] std::optional<Command> command(std::uint32_t source, std::uint64_t sequence) const;

  /// Moves the present on by one tick, and gives that step's events as they now stand.
  /// Throws only if that step fails, as `failure` foretells, or if the call is stopped.
  std::vector<Event> advance();

  /// The events of the tick that the last `advance` moved out of the reach of commands.
  [[nodiscard]] const std::vector<Event>& final_events() const { return final_events_; }

  /// Tries plans in parallel, and changes nothing. Each branch is what `submit` would give.
  [[nodiscard]] std::vector<Branch> what_if(std::span<const Plan> plans) const;
  [[nodiscard]] Branch what_if(const Plan& plan) const;

  /// Makes a branch's plan real. That is free while the timeline is as it was when the branch was
  /// made; after that, the plan is submitted for the ticks that it was tried at.
  Changes adopt(const Branch& branch);

  /// An estimate of what the kept frames and the commands hold, counting what they share once.
  [[nodiscard]] std::size_t memory_bytes() const;

 private:
  std::shared_ptr<detail::WorkspacePool> workspaces_;
  std::vector<Event> final_events_;
};

}  // namespace foretick
