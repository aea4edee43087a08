#pragma once

#include <vector>

#include "dynamics/solver/coloring.hpp"
#include "dynamics/solver/groups.hpp"
#include "dynamics/solver/kernels.hpp"
#include "math/parallel.hpp"

namespace foretick::detail::solver {

/// Packs each colour of a tier into batches. Colours are solved in order, so what else is in a
/// batch changes no bit.
class Schedule {
 public:
  /// Gives each body of the tier a slot, in order, and each contact a lane.
  void rebuild(const Problem& problem, const Tier& tier, const Coloring& coloring);

  /// Of a body of the tier, or an immovable one.
  [[nodiscard]] std::uint32_t slot_of(std::uint32_t body) const { return slots_[body]; }

  /// Goes over every contact once. Both arrays are by slot; see `PassInput`.
  void run(Pass pass, Twist* velocity, const Twist* stride = nullptr);

  [[nodiscard]] std::size_t passes_run() const { return passes_run_; }

 private:
  /// Batches that are solved before the next stage begins.
  struct Stage {
    std::size_t begin = 0;
    std::size_t end = 0;
    bool parallel = false;  ///< One large colour, and not a series of small ones.
  };

  void lay_out_batches();
  void add_run(std::uint32_t run, bool anchored, std::uint8_t point_count);
  void add_stage(std::size_t begin, std::size_t end);

  PassInput input_;
  std::vector<std::uint32_t> slots_;
  std::vector<std::uint32_t> places_;  // By run: its size, and then the next lane of all to fill.
  Buffer<Seating> seatings_;
  Buffer<Batch> batches_;
  std::vector<Stage> stages_;
  std::size_t passes_run_ = 0;
};

/// Calls `work(slot, body)` for each body of a tier, in parallel if there are many.
template <class Work>
void for_each_slot(const Tier& tier, const Work& work) {
  constexpr std::size_t block_size = 1024;
  for_each_block(tier.bodies.size(), block_size, [&](Block block) {
    for (std::size_t place = block.begin; place < block.end; ++place) {
      work(first_movable_slot + place, tier.bodies[place]);
    }
  });
}

}  // namespace foretick::detail::solver
