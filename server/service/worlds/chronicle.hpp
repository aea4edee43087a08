#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "foretick/timeline.hpp"
#include "foretick/v1/command.pb.h"

namespace foretick::server {

/// What a follower needs to know of a world's commands, and cannot read off its timeline.
/// A value, cheap to copy, that holds under a mebibyte.
class Chronicle {
 public:
  Chronicle() { start_epoch(); }

  /// Within one epoch a follower can always be brought up to date by commands alone.
  [[nodiscard]] std::uint64_t epoch() const { return epoch_; }

  /// For when followers may have been told of something that is no longer so.
  void start_epoch();

  /// `commands` have just been filed in a copy of `before`.
  void note_batch(const Timeline& before, std::span<const Command> commands,
                  std::span<const Receipt> receipts);

  /// How many batches have reached into the past.
  [[nodiscard]] std::uint64_t late_batches() const { return late_batches_; }

  /// No later than any tick that was reached by a late batch but the first `seen`.
  [[nodiscard]] Tick earliest_change_since(std::uint64_t seen) const;

  /// That tick, with these commands, has just left the window.
  void note_final(Tick tick, std::span<const Command> commands);

  /// The commands from that tick on that have left the window, unless some are forgotten.
  [[nodiscard]] std::optional<v1::Plan> final_since(Tick tick) const;

 private:
  /// One tick's commands.
  struct Page {
    Tick tick = 0;
    std::string plan;
    std::shared_ptr<const Page> earlier;
  };

  /// Pages are shared between copies, so they are forgotten a whole volume at a time.
  struct Volume {
    Tick start = 0;
    std::size_t bytes = 0;
    std::shared_ptr<const Page> last{};
  };

  std::uint64_t epoch_ = 0;
  std::uint64_t late_batches_ = 0;
  std::vector<Tick> late_ticks_;  // The earliest that each of the latest of those reached.
  Volume older_;
  Volume newer_;
};

}  // namespace foretick::server
