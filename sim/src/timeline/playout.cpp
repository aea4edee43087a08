#include "timeline/playout.hpp"

#include <algorithm>

#include "math/sort.hpp"

namespace foretick::detail {
namespace {

/// The most entities that a sparse tick may have and still be clearly cheaper than a whole one.
std::size_t most_worth_repairing(const Frame& frame) {
  constexpr std::size_t overhead = 64;  // In entities of a whole tick, as is the next.
  constexpr std::size_t cost_of_member = 16;
  return (std::max(frame.awake_count(), overhead) - overhead) / cost_of_member;
}

}  // namespace

Playout::Playout(const Plan& plan, BaseFuture& base, Workspace& workspace)
    : base_(base), workspace_(workspace), context_(base.history().context) {
  const History& history = base.history();
  ProfileCache profiles;
  CommandLog::Batch batch = context_.commands->check(
      plan.commands, {history.earliest, history.present}, history.rules(), profiles);
  auto log = std::make_shared<CommandLog>(*context_.commands);
  log->file(batch);
  last_active_tick_ = log->last_active_tick();
  context_.commands = std::move(log);
  context_.count_ids_of(plan.commands);
  targets_ = std::move(batch.targets);

  const Tick first = targets_.empty() ? history.present : targets_.begin()->first;
  start_ = FrameReader(history).at(std::min(first, history.present));
  frame_ = start_;
  base_frame_ = &start_;
  while (frame_.tick() < history.present) {
    advance(Record::events);
  }
}

void Playout::advance(Record record) {
  Frame next = base_frame_ != nullptr ? repaired() : Frame();
  if (!next) {
    base_frame_ = nullptr;
    previous_.recycle(workspace_.whole_world);
    next = next_frame(frame_, context_, record, workspace_.whole_world);
  }
  previous_ = std::exchange(frame_, std::move(next));
}

void Playout::skip_free_flight(Tick until) {
  constexpr Tick most_between_stop_checks = 256;
  constexpr std::size_t patience = 4;  // After so many vain tries, it tries only now and then.
  constexpr Tick ticks_between_tries = 8;

  const Tick now = frame_.tick();
  if (base_frame_ != nullptr || frame_.awake_count() > FreeFlight::most_bodies ||
      (vain_flights_ >= patience && now % ticks_between_tries != 0)) {
    return;
  }
  const Tick last = std::min({until, context_.commands->next_tick_from(now).value_or(until),
                              now + most_between_stop_checks});
  std::optional<State> flown =
      workspace_.free_flight.run(frame_.state(), frame_.rules(*context_.rules), last);
  vain_flights_ = flown ? 0 : vain_flights_ + 1;
  if (flown) {
    frame_ = Frame({std::move(*flown), {}, {}});
  }
}

Frame Playout::repaired() {
  check_stop(context_.stop);
  add_targets();
  const std::size_t most = most_worth_repairing(*base_frame_);
  if (changed_.size() > most) {
    return {};
  }

  const Frame& old_after = base_.at(frame_.tick() + 1);
  const Frame& old_before = *std::exchange(base_frame_, &old_after);
  if (!old_after || changed_.empty()) {
    return old_after;
  }

  std::optional<RerunResult> result;
  run_stoppable(context_.stop, [&] {
    result = workspace_.sparse.run({context_, frame_, old_before, old_after, changed_}, most,
                                   workspace_.few_entities);
  });
  if (!result) {
    return {};
  }
  changed_ = std::move(result->differing);
  return std::move(result->after);
}

void Playout::add_targets() {
  if (const auto due = targets_.find(frame_.tick()); due != targets_.end()) {
    append(changed_, due->second);
    sort_and_unique(changed_);
  }
}

}  // namespace foretick::detail
