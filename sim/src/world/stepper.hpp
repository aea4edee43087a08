#pragma once

#include <memory>
#include <optional>
#include <span>

#include "foretick/stats.hpp"
#include "world/footprints.hpp"
#include "world/story.hpp"

namespace foretick::detail {

/// How much of a tick to keep, beside the state that it leads to. Each includes those before it.
enum class Record { events, story, footprints };

struct TickInput {
  const State& state;
  std::span<const CheckedAction* const> actions;
  const Rules& rules;  ///< As the world was made with; the state may amend them.
  const Limits& limits;
  Record record = Record::events;
  StepStats* stats = nullptr;
  const Scenery* scenery = nullptr;  ///< What behaviours see, if `state` is not the whole world.
};

struct TickResult {
  State state;
  Story story;
  std::optional<Footprints> footprints;

  /// Where bodies would have gone but for the solver, and so looked for contacts. It is there only
  /// for a few entities' tick, since footprints hold the same.
  std::vector<Stamp> launches{};
};

/// Runs ticks, on a whole world or on a few of its entities: it is the only physics there is.
/// An instance only keeps memory for reuse.
class Stepper {
 public:
  Stepper();
  ~Stepper();
  Stepper(const Stepper&) = delete;
  Stepper& operator=(const Stepper&) = delete;

  /// Throws Error{limit_exceeded}.
  [[nodiscard]] TickResult step(const TickInput& input);

  /// Takes back, for their memory, what an earlier step gave. The system would have to clear fresh
  /// memory for a large table. What has other owners is left alone.
  void recycle(const State& state, std::vector<Event> events);

 private:
  struct Stages;
  std::unique_ptr<Stages> stages_;
};

/// Throws Error{limit_exceeded} if a world would hold too much.
void check_totals(std::size_t entities, std::size_t contacts, const Limits& limits);
void check_joint_total(std::size_t joints, const Limits& limits);

}  // namespace foretick::detail
