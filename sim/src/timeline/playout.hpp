#pragma once

#include "foretick/rollout.hpp"
#include "timeline/base_future.hpp"
#include "timeline/workspace.hpp"

namespace foretick::detail {

/// One plan's frames, a tick at a time, of which it holds only the last two. It follows the base
/// future until the plan acts, repairs it while that is cheaper than a whole tick, and from then on
/// steps plainly and compares nothing.
class Playout {
 public:
  /// Plays up to the present. Throws for a bad command.
  Playout(const Plan& plan, BaseFuture& base, Workspace& workspace);

  [[nodiscard]] const Context& context() const { return context_; }
  [[nodiscard]] const Frame& frame() const { return frame_; }
  [[nodiscard]] const Frame& previous() const { return previous_; }

  /// Whether a command, the plan's or another, is still to act.
  [[nodiscard]] bool awaits_command() const { return last_active_tick_ >= frame_.tick(); }

  /// The new frame tells at least `record` of its step.
  void advance(Record record);

  /// May move on, up to `until`, over ticks in which nothing happens but free flight. The frames
  /// then tell of no step until the next `advance`.
  void skip_free_flight(Tick until);

 private:
  /// The next frame from the base future's, or no frame if that would not pay.
  [[nodiscard]] Frame repaired();
  void add_targets();

  BaseFuture& base_;
  Workspace& workspace_;
  Context context_;
  Targets targets_;
  std::optional<Tick> last_active_tick_;

  Frame frame_;
  Frame previous_;
  Frame start_;
  const Frame* base_frame_ = nullptr;  // Of the tick of `frame_`; null once stepping is plain.
  std::vector<EntityId> changed_;      // As `Rerun::changed`.
  std::size_t vain_flights_ = 0;       // In a row.
};

}  // namespace foretick::detail
