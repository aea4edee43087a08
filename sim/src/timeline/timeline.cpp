#include "foretick/timeline.hpp"

#include "math/float_mode.hpp"
#include "math/range_check.hpp"
#include "timeline/repair.hpp"
#include "world/world_data.hpp"

namespace foretick {

using namespace detail;

namespace {

Tick whole_ticks(const char* field, Duration duration, const Context& context) {
  const Ticks ticks =
      within_field(field, [&] { return duration.in_ticks(context.rules->settings.tick_rate); });
  if (ticks.whole < 0) {
    throw Error(ErrorCode::invalid_argument, field, "must not be negative");
  }
  const Tick whole = ticks.whole + (ticks.fraction > 0 ? 1 : 0);
  const Tick horizon = context.options.limits.max_horizon;
  if (whole > horizon) {
    throw Error(ErrorCode::limit_exceeded, "max_horizon",
                std::string("the ") + field + " would be " + std::to_string(whole) +
                    " ticks long, and the limit is " + std::to_string(horizon));
  }
  return whole;
}

void work_in(const History& history, WorkspacePool& pool, FunctionRef<void(Workspace&)> work) {
  history.context.arena.run([&] { pool.lend(work); });
}

/// The plan with the ticks that it was tried at, so that it means the same later on.
Plan pinned(Plan plan, const Changes& changes) {
  for (std::size_t i = 0; i < plan.commands.size(); ++i) {
    plan.commands[i].tick = plan.commands[i].tick.value_or(changes.receipts[i].tick);
  }
  return plan;
}

}  // namespace

Branch::Branch(std::shared_ptr<const History> history, Plan plan, Changes changes,
               std::weak_ptr<const History> parent)
    : Outlook(std::move(history)),
      plan_(std::move(plan)),
      changes_(std::move(changes)),
      parent_(std::move(parent)) {}

Timeline::Timeline(const World& world, const Window& window, StopCheck stop, Progress progress,
                   GrowthCheck growth)
    : Outlook(nullptr), workspaces_(std::make_shared<WorkspacePool>()) {
  const WorldData& data = WorldAccess::data(world);
  const Extent extent{whole_ticks("past", window.past, data.context),
                      whole_ticks("future", window.future, data.context), window.memory_budget};
  auto first = std::make_shared<History>(data.context, data.state(), extent);
  first->context.stop = std::move(stop);
  first->context.progress = std::move(progress);
  first->context.growth = std::move(growth);
  work_in(*first, *workspaces_, [&](Workspace& workspace) { extend(*first, workspace); });
  set_history(std::move(first));
}

void Timeline::set_stop_check(StopCheck stop) {
  auto next = std::make_shared<History>(*history());
  next->context.stop = std::move(stop);
  set_history(std::move(next));
}

void Timeline::set_growth_check(GrowthCheck growth) {
  auto next = std::make_shared<History>(*history());
  next->context.growth = std::move(growth);
  set_history(std::move(next));
}

Changes Timeline::submit(std::span<const Command> commands) {
  Repaired repaired;
  work_in(*history(), *workspaces_,
          [&](Workspace& workspace) { repaired = repair(*history(), commands, workspace); });
  set_history(std::move(repaired.history));
  return std::move(repaired.changes);
}

Changes Timeline::submit(const Command& command) { return submit(std::span(&command, 1)); }

std::vector<Command> Timeline::commands(Tick from, Tick to) const {
  return history()->context.commands->commands_between(std::max(from, first_tick()), to);
}

std::optional<Command> Timeline::command(std::uint32_t source, std::uint64_t sequence) const {
  return history()->context.commands->command_named({source, sequence});
}

std::vector<Event> Timeline::advance() {
  const History& old = *history();
  if (old.failure && old.last() == old.present) {
    throw Error(*old.failure);
  }

  auto next = std::make_shared<History>(old);
  std::vector<Event> events;
  std::vector<Event> final_events;
  work_in(old, *workspaces_, [&](Workspace& workspace) {
    const Frame& ready = old.kept(old.present + 1);
    const Frame present = ready ? ready
                                : next_frame(old.kept(old.present), old.context, Record::footprints,
                                             workspace.whole_world);
    events = present.events();
    next->keep(present);
    next->present = present.tick();

    if (next->present - next->earliest > next->extent.past) {
      final_events = FrameReader(*next).at(++next->earliest).events();
    }
    extend(*next, workspace);
  });

  for (Event& event : final_events) {
    event.final = true;
  }
  final_events_ = std::move(final_events);
  const bool is_final = next->earliest == next->present;
  set_history(std::move(next));
  return is_final ? final_events_ : std::move(events);
}

std::vector<Branch> Timeline::what_if(std::span<const Plan> plans) const {
  std::vector<std::optional<Branch>> outcomes(plans.size());
  std::vector<std::optional<Error>> errors(plans.size());
  history()->context.arena.run([&] {
    for_each_block(plans.size(), 1, [&](Block block) {
      try {
        outcomes[block.index] = what_if(plans[block.index]);
      } catch (const Error& error) {
        errors[block.index] = error;  // So that the first is reported, whichever thread ends first.
      }
    });
  });

  std::vector<Branch> branches;
  branches.reserve(plans.size());
  for (std::size_t i = 0; i < plans.size(); ++i) {
    if (errors[i]) {
      throw errors[i]->within("plans[" + std::to_string(i) + "]");
    }
    branches.push_back(std::move(*outcomes[i]));
  }
  return branches;
}

Branch Timeline::what_if(const Plan& plan) const {
  Repaired outcome;
  work_in(*history(), *workspaces_,
          [&](Workspace& workspace) { outcome = repair(*history(), plan.commands, workspace); });
  Plan tried = pinned(plan, outcome.changes);
  return {std::move(outcome.history), std::move(tried), std::move(outcome.changes), history()};
}

Changes Timeline::adopt(const Branch& branch) {
  if (branch.parent_.lock() != history()) {
    return submit(branch.plan_.commands);
  }
  Changes changes = branch.changes_;
  set_history(branch.history());
  return changes;
}

std::size_t Timeline::memory_bytes() const {
  return history()->memory_bytes() + history()->context.commands->memory_bytes();
}

}  // namespace foretick
