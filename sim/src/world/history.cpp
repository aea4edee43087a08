#include "world/history.hpp"

#include "math/assert.hpp"
#include "math/range_check.hpp"

namespace foretick::detail {

void count_id(std::uint64_t id, std::uint64_t& next) {
  if (id < first_derived_id) {
    next = std::max(next, id + 1);
  }
}

std::uint64_t unused_id(std::uint64_t next, FunctionRef<bool(std::uint64_t)> is_taken) {
  if (next < first_derived_id) {
    return next;
  }
  std::uint64_t id = 1;  // The caller has taken the very last id, so look for a gap.
  while (is_taken(id)) {
    ++id;
  }
  return id;
}

void Context::count_ids_of(std::span<const Command> batch) {
  for (const Command& command : batch) {
    if (const auto* spawn = std::get_if<Spawn>(&command.action)) {
      count_id(spawn->entity.id, next_id);
    } else if (const auto* adding = std::get_if<AddJoint>(&command.action)) {
      count_id(adding->joint.id, next_joint_id);
    }
  }
}

Frame next_frame(const Frame& frame, const Context& context, Record record, Stepper& stepper) {
  Frame next(context.stoppably([&] {
    return stepper.step({frame.state(), context.commands->actions_at(frame.tick()), *context.rules,
                         context.options.limits, record});
  }));
  if (context.growth) {
    context.growth(next.memory_bytes(frame));
  }
  if (context.progress) {
    context.progress(next.tick());
  }
  return next;
}

History::History(Context given, State state, Extent given_extent)
    : context(std::move(given)),
      extent(given_extent),
      present(state.tick),
      earliest(state.tick),
      first_(state.tick) {
  frames_.emplace_back(TickResult{std::move(state), {}, {}});
}

const Frame& History::kept(Tick tick) const {
  static const Frame none;
  return tick >= first_ && tick <= last() ? frames_[static_cast<std::size_t>(tick - first_)] : none;
}

void History::keep(Frame frame) {
  FORETICK_ASSERT(frame && frame.tick() >= first_);
  const auto place = static_cast<std::size_t>(frame.tick() - first_);
  frames_.resize(std::max(frames_.size(), place + 1));
  frames_[place] = std::move(frame);
}

void History::forget_after(const Frame& last) {
  frames_.resize(static_cast<std::size_t>(last.tick() - first_) + 1);
  keep(last);
}

void History::trim() {
  Tick oldest_needed = earliest;
  while (!kept(oldest_needed)) {
    FORETICK_ASSERT(oldest_needed > first_);
    --oldest_needed;
  }
  frames_.erase(frames_.begin(), frames_.begin() + (oldest_needed - first_));
  first_ = oldest_needed;
  if (context.commands->remembers_before(earliest)) {
    auto commands = std::make_shared<CommandLog>(*context.commands);
    commands->forget_before(earliest, first_);
    context.commands = std::move(commands);
  }

  thin_out();
  std::size_t bytes = memory_bytes();
  while (bytes > extent.memory_budget && stride_ <= extent.past + extent.future) {
    stride_ *= 2;
    thin_out();
    bytes = memory_bytes();
  }
  if (stride_ > 1 && bytes < extent.memory_budget / 4) {
    stride_ /= 2;
  }
}

void History::thin_out() {
  for (Tick tick = first_ + 1; stride_ > 1 && tick < last(); ++tick) {
    if (tick % stride_ != 0 && tick != present) {
      frames_[static_cast<std::size_t>(tick - first_)] = {};
    }
  }
}

std::size_t History::memory_bytes() const {
  std::size_t bytes = 0;
  const Frame* previous = &kept(first_ - 1);
  for (const Frame& frame : frames_) {
    if (frame) {
      bytes += frame.memory_bytes(*previous);
      previous = &frame;
    }
  }
  return bytes;
}

Ticks History::locate(Duration ahead) const {
  const Ticks offset = ahead.in_ticks(rules().settings.tick_rate);
  if (present + offset.whole < earliest) {
    throw Error(ErrorCode::too_late, "time",
                to_text(rules().milliseconds(offset)) +
                    " ms is before the earliest that is kept, " +
                    to_text(rules().milliseconds({earliest - present})) + " ms");
  }
  const Tick horizon = context.options.limits.max_horizon;
  if (offset > Ticks{horizon}) {
    throw Error(ErrorCode::limit_exceeded, "max_horizon",
                to_text(rules().milliseconds(offset)) + " ms is " + std::to_string(offset.whole) +
                    " ticks ahead, and the limit is " + std::to_string(horizon));
  }
  return {present + offset.whole, offset.fraction};
}

Frame FrameReader::at(Tick tick) {
  check_stop(history_.context.stop);
  if (const Frame& frame = history_.kept(tick)) {
    return frame;
  }

  if (before_latest_ && before_latest_.tick() == tick) {
    return before_latest_;
  }

  Tick start = std::min(tick, history_.last());
  while (!history_.kept(start)) {
    FORETICK_ASSERT(start > 0);
    --start;
  }
  if (!latest_ || latest_.tick() < start || latest_.tick() > tick) {
    latest_ = history_.kept(start);
  }
  while (latest_.tick() < tick) {
    before_latest_ = latest_;
    latest_ = next_frame(before_latest_, history_.context, record_, stepper_);
  }
  return latest_;
}

}  // namespace foretick::detail
