#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "foretick/error.hpp"
#include "math/parallel.hpp"
#include "math/stop.hpp"
#include "state/command_log.hpp"
#include "world/frame.hpp"

namespace foretick::detail {

/// Keeps `next` above an id that a caller has chosen.
void count_id(std::uint64_t id, std::uint64_t& next);

/// The id for something that is added without one.
[[nodiscard]] std::uint64_t unused_id(std::uint64_t next,
                                      FunctionRef<bool(std::uint64_t)> is_taken);

/// What a world holds beside its state. Copies share the rules, the threads and the commands.
struct Context {
  /// Keeps the next ids above those that callers have chosen.
  void count_ids_of(std::span<const Command> batch);

  /// Runs one tick's work. Throws Error{cancelled} if `stop` says so, before it or during it.
  template <class Work>
  auto stoppably(const Work& work) const {
    check_stop(stop);
    std::optional<decltype(work())> result;
    run_stoppable(stop, [&] { result.emplace(work()); });
    return std::move(*result);
  }

  std::shared_ptr<const Rules> rules;
  Options options;
  Arena arena;
  std::shared_ptr<const CommandLog> commands;
  EntityId next_id = 1;
  JointId next_joint_id = 1;
  StopCheck stop{};
  std::function<void(Tick)> progress{};
  std::function<void(std::size_t)> growth{};
};

/// The frame after `frame`, from a whole tick.
[[nodiscard]] Frame next_frame(const Frame& frame, const Context& context, Record record,
                               Stepper& stepper);

/// How many ticks a history keeps on each side of its present, and in how many bytes.
struct Extent {
  Tick past = 0;
  Tick future = 0;
  std::size_t memory_budget = 0;
};

/// The frames of a run of ticks, and the commands that explain them. Any frame but the first may be
/// left out, since it can be computed again.
class History {
 public:
  /// Of one tick.
  History(Context given, State state, Extent given_extent = {});

  [[nodiscard]] const Rules& rules() const { return *context.rules; }

  [[nodiscard]] Tick last() const { return first_ + static_cast<Tick>(frames_.size()) - 1; }

  /// No frame if it is left out, or is outside the run.
  [[nodiscard]] const Frame& kept(Tick tick) const;

  /// Replaces the frame of its tick, or adds one after the last.
  void keep(Frame frame);

  void forget_after(const Frame& last);

  /// Lets go of frames that are too old to be asked for, and of others if over the budget.
  void trim();

  [[nodiscard]] std::size_t memory_bytes() const;

  /// A time relative to the present, as a time since tick 0. Throws Error{too_late} if it is before
  /// `earliest`, and Error{limit_exceeded} if it is beyond the horizon.
  [[nodiscard]] Ticks locate(Duration ahead) const;

  Context context;
  Extent extent;
  Tick present = 0;
  Tick earliest = 0;             ///< That can be read or commanded.
  std::optional<Error> failure;  ///< Of the step after the last frame.

 private:
  void thin_out();

  Tick first_ = 0;
  std::vector<Frame> frames_;
  Tick stride_ = 1;  // Between frames that are kept.
};

/// Gives any frame from a history's first on, and computes those that it does not keep. Going
/// forward costs one step for each such frame.
class FrameReader {
 public:
  explicit FrameReader(const History& history, Record record = Record::story)
      : history_(history), record_(record) {}

  [[nodiscard]] const Rules& rules() const { return history_.rules(); }
  [[nodiscard]] Frame at(Tick tick);

 private:
  const History& history_;
  Record record_;
  Frame latest_;
  Frame before_latest_;  // Reading inside a step takes both of its ends.
  Stepper stepper_;
};

}  // namespace foretick::detail
