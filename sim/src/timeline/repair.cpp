#include "timeline/repair.hpp"

#include <algorithm>
#include <iterator>

#include "dynamics/commit/event_order.hpp"
#include "math/assert.hpp"
#include "math/sort.hpp"

namespace foretick::detail {
namespace {

/// An entity costs about this many times as much in a sparse tick as in a whole one.
constexpr std::size_t sparse_cost_ratio = 10;

/// However small the world, a whole tick also pays to copy and compare what is dormant.
constexpr std::size_t always_sparse_members = 24;

/// Patches slow every read, so a frame that has gathered too many is computed whole instead.
bool is_overgrown(const Frame& frame) {
  return frame.patched_count() > 256 + frame.awake_count() / 3;
}

/// Adds the ids of `more` to `ids`. Both are in order.
void unite(std::vector<EntityId>& ids, std::span<const EntityId> more) {
  FORETICK_ASSERT(std::ranges::is_sorted(ids) && std::ranges::is_sorted(more));
  if (std::ranges::includes(ids, more)) {
    return;
  }
  std::vector<EntityId> all;
  all.reserve(ids.size() + more.size());
  std::ranges::set_union(ids, more, std::back_inserter(all));
  ids = std::move(all);
}

/// Appends the events of `events` that `others` lacks. Both are one tick's, in order.
void append_missing(std::span<const Event> events, std::span<const Event> others,
                    std::vector<Event>& missing) {
  FORETICK_ASSERT(std::ranges::is_sorted(events, comes_before));
  auto first_tied = others.begin();
  for (const Event& event : events) {
    first_tied = std::find_if(first_tied, others.end(),
                              [&](const Event& other) { return !comes_before(other, event); });
    const auto last_tied = std::find_if(
        first_tied, others.end(), [&](const Event& other) { return comes_before(event, other); });
    if (std::find(first_tied, last_tied, event) == last_tied) {
      missing.push_back(event);
    }
  }
}

/// Walks forward from the first tick whose commands changed, carrying what differs.
class Repair {
 public:
  Repair(const History& old, History& history, Changes& changes, Workspace& workspace)
      : old_(old),
        history_(history),
        changes_(changes),
        workspace_(workspace),
        old_frames_(old, Record::footprints) {}

  void run(const Targets& targets) {
    auto next = targets.begin();
    while (next != targets.end() && next->first < old_.last()) {
      Frame frame = old_frames_.at(next->first);
      old_before_ = frame;
      do {
        if (next != targets.end() && next->first == frame.tick()) {
          add_targets((next++)->second);
        }
        if (!try_to_redo(frame)) {
          return;
        }
      } while (!changed_.empty() && frame.tick() < old_.last());
    }
  }

 private:
  void add_targets(std::vector<EntityId> ids) {
    sort_and_unique(ids);
    unite(changed_, ids);
  }

  /// Moves `frame` on by one tick. If that fails in the future, the future ends there.
  bool try_to_redo(Frame& frame) {
    try {
      frame = redo(frame);
      return true;
    } catch (const Error& error) {
      if (frame.tick() < history_.present || error.code() == ErrorCode::cancelled) {
        throw;
      }
      history_.failure = error;
    }
    history_.forget_after(frame);
    for (Tick tick = frame.tick() + 1; tick <= old_.last(); ++tick) {
      append(changes_.withdrawn, old_frames_.at(tick).events());
    }
    return false;
  }

  Frame redo(const Frame& before) {
    const Frame old_after = old_frames_.at(before.tick() + 1);
    const Rerun rerun{history_.context, before, old_before_, old_after, changed_};

    std::optional<RerunResult> result;
    if (!is_overgrown(old_after)) {
      const std::size_t most = always_sparse_members + old_after.awake_count() / sparse_cost_ratio;
      run_stoppable(history_.context.stop,
                    [&] { result = workspace_.sparse.run(rerun, most, workspace_.few_entities); });
    }
    if (result) {
      ++changes_.stats.sparse_ticks;
      changes_.stats.entity_ticks += result->entities_run;
      compare_events(result->old_events, result->new_events);
    } else {
      ++changes_.stats.full_ticks;
      result = redo_whole(rerun);
      if (changes_.stats.full_ticks == 1) {
        expect_more_events(old_.last() - before.tick());
      }
    }

    changed_ = std::move(result->differing);
    old_before_ = old_after;
    note_changed();
    if (old_.kept(result->after.tick())) {
      history_.keep(result->after);
      if (result->after.awake_count() > 2 * old_after.awake_count()) {
        history_.trim();  // The budget was held for much smaller frames.
      }
    }
    return std::move(result->after);
  }

  void note_changed() {
    const std::span<const EntityId> entities = entities_among(changed_);
    unite(changes_.entities, entities);
    std::vector<JointId> joints;
    for (const std::uint64_t key : std::span(changed_).subspan(entities.size())) {
      if (key != world_key) {
        joints.push_back(joint_id_of(key));
      }
    }
    unite(changes_.joints, joints);
  }

  RerunResult redo_whole(const Rerun& rerun) {
    const Frame after =
        next_frame(rerun.before, rerun.context, Record::footprints, workspace_.whole_world);

    std::array<std::vector<Event>, 2> spares;
    compare_events(rerun.old_after.events(spares[0]), after.events(spares[1]));

    std::vector<EntityId> differing = differing_ids(rerun.old_after.state(), after.state());
    if (after.rules(old_.rules()).digest != rerun.old_after.rules(old_.rules()).digest) {
      differing.push_back(world_key);
    }
    return {after, std::move(differing), {}, {}};
  }

  void compare_events(std::span<const Event> old_events, std::span<const Event> new_events) {
    append_missing(old_events, new_events, changes_.withdrawn);
    append_missing(new_events, old_events, changes_.added);
  }

  /// A change that has grown this large mostly stays so, and growing the lists would copy them.
  void expect_more_events(Tick ticks) {
    constexpr std::size_t most = 1U << 17U;
    for (std::vector<Event>* events : {&changes_.withdrawn, &changes_.added}) {
      events->reserve(std::min(most, events->size() * static_cast<std::size_t>(ticks) * 5 / 4));
    }
  }

  const History& old_;
  History& history_;
  Changes& changes_;
  Workspace& workspace_;
  FrameReader old_frames_;
  Frame old_before_;
  std::vector<EntityId> changed_;  // As `Rerun::changed`.
};

}  // namespace

Repaired repair(const History& old, std::span<const Command> commands, Workspace& workspace) {
  ProfileCache profiles;
  CommandLog::Batch batch =
      old.context.commands->check(commands, {old.earliest, old.present}, old.rules(), profiles);
  auto log = std::make_shared<CommandLog>(*old.context.commands);
  log->file(batch);

  auto history = std::make_shared<History>(old);
  history->context.commands = std::move(log);
  history->context.count_ids_of(commands);
  Changes changes{.receipts = std::move(batch.receipts)};
  if (!batch.targets.empty()) {
    history->failure.reset();
    Repair(old, *history, changes, workspace).run(batch.targets);
    extend(*history, workspace, &changes.added);
  }
  return {std::move(history), std::move(changes)};
}

void extend(History& history, Workspace& workspace, std::vector<Event>* added) {
  while (!history.failure && history.last() < history.present + history.extent.future) {
    try {
      history.keep(next_frame(history.kept(history.last()), history.context, Record::footprints,
                              workspace.whole_world));
    } catch (const Error& error) {
      if (error.code() == ErrorCode::cancelled) {
        throw;
      }
      history.failure = error;
      break;
    }
    if (added != nullptr) {
      append(*added, history.kept(history.last()).events());
    }
    // Often enough to hold the budget while a long future is first computed, and no more.
    if (history.last() % (1 + history.extent.future / 256) == 0 &&
        history.last() < history.present + history.extent.future) {
      history.trim();
    }
  }
  history.trim();
}

}  // namespace foretick::detail
