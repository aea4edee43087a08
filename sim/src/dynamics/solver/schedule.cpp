#include "dynamics/solver/schedule.hpp"

#include <utility>

namespace foretick::detail::solver {
namespace {

constexpr std::size_t batches_per_block = 32;

}  // namespace

void Schedule::rebuild(const Problem& problem, const Tier& tier, const Coloring& coloring) {
  slots_.assign(problem.bodies.size(), immovable_slot);
  std::uint32_t slot = first_movable_slot;
  for (const std::uint32_t body : tier.bodies) {
    slots_[body] = slot++;
  }

  places_.clear();
  for (const std::uint32_t contact : tier.contacts) {
    const std::uint32_t run = coloring.run_of(contact);
    if (run >= places_.size()) [[unlikely]] {
      places_.resize((run / Coloring::runs_per_color + 1) * std::size_t{Coloring::runs_per_color});
    }
    ++places_[run];
  }
  lay_out_batches();
  for (const std::uint32_t contact : tier.contacts) {
    const std::uint32_t place = places_[coloring.run_of(contact)]++;
    seatings_[place / batch_width].contacts[place % batch_width] = contact;
  }

  input_ = {problem.contacts, slots_.data(), static_cast<float>(tier.substeps),
            static_cast<float>(problem.dt / tier.substeps), tier.parts};
  passes_run_ = 0;
}

void Schedule::lay_out_batches() {
  seatings_.clear();
  stages_.clear();

  // Immovable bodies have the last word, so that a heap cannot squeeze a body through a wall.
  for (const bool anchored : {false, true}) {
    for (std::uint32_t color = 0; color < places_.size() / Coloring::runs_per_color; ++color) {
      const std::size_t begin = seatings_.size();
      add_run(Coloring::run_index(color, anchored, 1), anchored, 1);
      add_run(Coloring::run_index(color, anchored, 2), anchored, 2);
      add_stage(begin, seatings_.size());
    }
  }
  if (batches_.size() < seatings_.size()) {
    batches_.clear();  // Or growing would copy them.
    batches_.resize(seatings_.size() + seatings_.size() / 4);
  }
}

void Schedule::add_run(std::uint32_t run, bool anchored, std::uint8_t point_count) {
  const auto first_lane = static_cast<std::uint32_t>(seatings_.size() * batch_width);
  for (std::size_t left = std::exchange(places_[run], first_lane); left > 0;) {
    Seating& seating = seatings_.emplace_back();
    seating.size = static_cast<std::uint8_t>(std::min(left, batch_width));
    seating.point_count = point_count;
    seating.anchored = anchored;
    left -= seating.size;
  }
}

void Schedule::add_stage(std::size_t begin, std::size_t end) {
  const bool parallel = end - begin >= 2 * batches_per_block;
  if (parallel || stages_.empty() || stages_.back().parallel) {
    stages_.push_back({begin, end, parallel});
  } else {
    stages_.back().end = end;
  }
}

void Schedule::run(Pass pass, Twist* velocity, const Twist* stride) {
  input_.velocity = velocity;
  input_.stride = stride;
  ++passes_run_;

  const auto solve = [&](std::size_t begin, std::size_t end) {
    solve_batches(pass, std::span(batches_).subspan(begin, end - begin), seatings_.data() + begin,
                  input_);
  };
  for (const Stage& stage : stages_) {
    if (!stage.parallel) {
      solve(stage.begin, stage.end);
      continue;
    }
    for_each_block(stage.end - stage.begin, batches_per_block,
                   [&](Block block) { solve(stage.begin + block.begin, stage.begin + block.end); });
  }
}

}  // namespace foretick::detail::solver
