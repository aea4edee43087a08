#include "cli/futures.hpp"

#include <algorithm>

#include "foretick/wire/wording.hpp"
#include "plans/plain_future.hpp"

namespace foretick::server {
namespace {

void add_meanings(const World& world, const std::string& word, Roster& roster) {
  std::vector<EntityId> ids = word.empty() ? std::vector<EntityId>() : world.named(word);
  if (world.contains(id_in(word))) {
    ids.push_back(id_in(word));
  }
  for (const EntityId id : ids) {
    roster.add(id, world.spec(id).name);
  }
}

void add_listed(const World& world, const Outcome& outcome, Roster& roster) {
  for (const Prediction& entity : outcome.forecast.entities) {
    if (world.contains(entity.id)) {
      roster.add(entity.id, world.spec(entity.id).name);
    }
  }
  for (const JointPrediction& joint : outcome.forecast.joints) {
    if (world.contains_joint(joint.id)) {
      roster.add(joint.id, world.joint(joint.id));
    }
  }
}

}  // namespace

Futures::Futures(const Outlook& outlook, Duration ahead, PlanFile file)
    : outlook_(outlook),
      ahead_(ahead.in_ticks(outlook.settings().tick_rate)),
      file_(std::move(file)) {
  const World present = outlook.world();
  const Snapshot snapshot = present.snapshot();
  rosters_.reserve(file_.plans.size() + 2);  // The others point to the first.
  Roster& shared = rosters_.emplace_back(snapshot);
  for (const EntitySpec& entity : snapshot.entities) {
    note_offspring(entity.on_hit, entity.behaviors);
  }
  for (const Command& command : snapshot.commands) {
    foresee(command.action,
            {.source = command.source,
             .sequence = command.sequence.value(),
             .tick = command.tick.value()},
            shared);
  }

  rosters_.emplace_back(&shared);
  for (std::size_t plan = 0; plan < file_.plans.size(); ++plan) {
    io::within_place(file_.path.string(), [&] {
      io::within(io::indexed("plans", plan),
                 [&] { add_plan(present, file_.plans[plan], rosters_.emplace_back(&shared)); });
    });
  }
}

std::vector<EntityId> Futures::find(const char* flag, std::span<const std::string> words,
                                    const Until& until) {
  const auto is_unsure = [&](const std::string& word) {
    return unforeseen_names_.contains(word) || meaning_of(word, rosters_).empty();
  };
  if (names_may_change_ && std::ranges::any_of(words, is_unsure)) {
    (void)roll_out({.until = until}, [&](const World& end, const Outcome&, Roster& roster) {
      for (const std::string& word : words) {
        add_meanings(end, word, roster);
      }
    });
  }
  return find_entities(flag, words, rosters_);
}

std::vector<Future> Futures::play(Rollout rollout) {
  std::vector<Future> futures;
  for (Outcome& outcome : roll_out(std::move(rollout), add_listed)) {
    futures.push_back({std::move(outcome), rosters_[futures.size() + 1]});
  }
  return futures;
}

std::vector<Outcome> Futures::roll_out(Rollout rollout, const EndReader& read_end) {
  const auto read_into = [&](std::span<Roster> rosters) {
    return [&, rosters](std::size_t plan, Outcome& outcome) {
      if (!outcome.world) {
        return;
      }
      World end = *std::exchange(outcome.world, nullptr);
      read_end(end, outcome, rosters[plan]);

      // What is spawned in a part of a tick is in no world before the next.
      if (ahead_.fraction > 0 && end.tick() == outlook_.tick() + ahead_.whole) {
        end.step();
        read_end(end, outcome, rosters[plan]);
      }
    };
  };

  rollout.horizon = ahead_;
  rollout.world = names_may_change_;
  rollout.take = read_into(std::span(rosters_).subspan(1));
  Outcome plain = plain_future(outlook_, rollout);

  rollout.take = read_into(std::span(rosters_).subspan(2));
  std::vector<Outcome> outcomes = io::within_place(
      file_.path.string(), [&] { return outlook_.roll_out(file_.plans, rollout); });
  outcomes.insert(outcomes.begin(), std::move(plain));
  return outcomes;
}

void Futures::add_plan(const World& present, const Plan& plan, Roster& roster) {
  const std::vector<Receipt> receipts = World(present).schedule(plan.commands);
  for (std::size_t index = 0; index < receipts.size(); ++index) {
    foresee(plan.commands[index].action, receipts[index], roster);
  }
}

void Futures::foresee(const Action& action, const Receipt& receipt, Roster& roster) {
  if (!(Ticks{receipt.tick - outlook_.tick()} < ahead_)) {
    return;
  }
  const auto id_from = [&](std::uint64_t given) {
    names_may_change_ = true;
    return given != 0 ? given : spawned_id(receipt.source, receipt.sequence);
  };

  if (const auto* spawn = std::get_if<Spawn>(&action)) {
    if (const EntityId id = id_from(spawn->entity.id); !roster.contains(id)) {
      roster.add(id, spawn->entity.name);
    } else {
      unforeseen_names_.insert(spawn->entity.name);  // It may take the id over, or be skipped.
    }
    note_offspring(spawn->entity.on_hit, spawn->entity.behaviors);
  } else if (const auto* adding = std::get_if<AddJoint>(&action)) {
    if (const JointId id = id_from(adding->joint.id); !roster.contains_joint(id)) {
      roster.add(id, adding->joint);
    }
  } else if (const auto* joint = std::get_if<SetJoint>(&action)) {
    names_may_change_ = names_may_change_ || joint->name.has_value();
  } else if (const auto* logic = std::get_if<SetBehaviors>(&action)) {
    note_offspring({}, logic->behaviors);
  } else if (const auto* change = std::get_if<SetProperties>(&action)) {
    note_offspring(change->on_hit.value_or(OnHit{}), {});
  }
}

void Futures::note_offspring(const OnHit& on_hit, std::span<const Behavior> behaviors) {
  const auto note = [&](const Prototype& prototype) {
    if (const EntitySpec* child = prototype.get()) {
      names_may_change_ = true;
      unforeseen_names_.insert(child->name);
      note_offspring(child->on_hit, child->behaviors);
    }
  };

  note(on_hit.spawn);
  for (const Behavior& behavior : behaviors) {
    if (const auto* emit = std::get_if<Emit>(&behavior)) {
      note(emit->shot);
    }
  }
}

}  // namespace foretick::server
