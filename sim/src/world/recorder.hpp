#pragma once

#include "dynamics/commit/commit.hpp"
#include "world/stepper.hpp"

namespace foretick::detail {

/// Keeps what the stages found, in forms that outlive them. An instance only keeps memory.
class Recorder {
 public:
  /// Fills in the legs and the links.
  void record_story(const Findings& findings, std::span<const IdPair> more_links, Story& story);

 private:
  Buffer<SortEntry> order_;
  Buffer<SortEntry> spare_;
  std::vector<const Leg*> island_legs_;
};

/// `first_legs` is the grid that the tick built.
[[nodiscard]] Footprints record_footprints(const Findings& findings, const TickResult& result,
                                           BodyIndex first_legs);

/// See `TickResult::launches`.
[[nodiscard]] std::vector<Stamp> record_launches(const Bodies& bodies);

}  // namespace foretick::detail
