#include "dynamics/solver/schedule.hpp"

#include <algorithm>
#include <bit>

#include "math/parallel.hpp"

namespace foretick::detail::solver {
namespace {

constexpr std::uint32_t masked_colors = 32;
constexpr std::size_t batches_per_block = 32;

/// Contacts with immovable bodies have colours of their own, and each colour has two runs.
constexpr std::size_t runs_per_color = 4;

constexpr std::size_t run_index(std::size_t color, bool anchored, std::uint32_t point_count) {
  return color * runs_per_color + (anchored ? 2 : 0) + (point_count - 1);
}

}  // namespace

void Schedule::rebuild(const Problem& problem, ContactList list) {
  nodes_.assign(problem.bodies.size(), {});
  slot_bodies_.assign(1, 0);
  runs_.clear();
  placements_.resize(list.size());

  for (std::size_t position = 0; position < list.size(); ++position) {
    const ContactRef& contact = problem.contacts[list[position]];
    Node& a = enter(problem, contact.a);
    Node& b = enter(problem, contact.b);

    const std::size_t run = choose_run(a, b, contact.count);
    if (run >= runs_.size()) {
      runs_.resize((run / runs_per_color + 1) * runs_per_color);
    }
    placements_[position] = {static_cast<std::uint32_t>(run), runs_[run].size++};
  }

  lay_out_batches();
}

Schedule::Node& Schedule::enter(const Problem& problem, std::uint32_t body) {
  Node& node = nodes_[body];
  if (node.slot == immovable_slot && is_movable(problem.bodies[body])) {
    node.slot = static_cast<std::uint32_t>(slot_bodies_.size());
    slot_bodies_.push_back(body);
  }
  return node;
}

std::size_t Schedule::choose_run(Node& a, Node& b, std::uint32_t point_count) {
  if (a.slot == immovable_slot || b.slot == immovable_slot) {
    Node& movable = a.slot == immovable_slot ? b : a;
    return run_index(movable.anchor_count++, true, point_count);
  }

  const auto color = static_cast<std::uint32_t>(std::countr_one(a.colors | b.colors));
  if (color < masked_colors) {
    a.colors |= 1U << color;
    b.colors |= 1U << color;
    return run_index(color, false, point_count);
  }

  // A body with very many contacts takes the rest one after another.
  const std::uint32_t overflow = std::max(a.overflow_count, b.overflow_count);
  a.overflow_count = overflow + 1;
  b.overflow_count = overflow + 1;
  return run_index(masked_colors + overflow, false, point_count);
}

void Schedule::lay_out_batches() {
  batches_.clear();
  stages_.clear();

  // Immovable bodies have the last word, so that a heap cannot squeeze a body through a wall.
  for (const bool anchored : {false, true}) {
    for (std::size_t color = 0; color < runs_.size() / runs_per_color; ++color) {
      const std::size_t begin = batches_.size();
      for (const std::uint32_t point_count : {1U, 2U}) {
        add_run(run_index(color, anchored, point_count), anchored, point_count);
      }
      add_stage(begin, batches_.size());
    }
  }
}

void Schedule::add_run(std::size_t run, bool anchored, std::uint32_t point_count) {
  if (runs_[run].size == 0) {
    return;
  }

  const std::size_t first = batches_.size();
  runs_[run].first_batch = static_cast<std::uint32_t>(first);
  batches_.resize(first + block_count(runs_[run].size, batch_width));
  batches_.back() = {};

  for (Batch& batch : std::span(batches_).subspan(first)) {
    batch.point_count = point_count;
    batch.anchored = anchored;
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

Seat Schedule::take_seat(const Problem& problem, const SolverContact& contact,
                         std::size_t position) {
  const auto [batch, lane] = seat(position);
  const SolverBody& a = problem.bodies[contact.a];
  const SolverBody& b = problem.bodies[contact.b];
  const double reduced_mass = 1 / (a.inverse_mass + b.inverse_mass);
  const auto relative_inverse_inertia = [&](const SolverBody& body) {
    return is_movable(body) ? static_cast<float>(body.inverse_inertia * reduced_mass) : 0.0F;
  };

  batch.slot_a[lane] = slot_of(contact.a);
  batch.slot_b[lane] = slot_of(contact.b);
  batch.normal_x[lane] = static_cast<float>(contact.normal.x);
  batch.normal_y[lane] = static_cast<float>(contact.normal.y);
  batch.inverse_mass_a[lane] = static_cast<float>(a.inverse_mass * reduced_mass);
  batch.inverse_mass_b[lane] = static_cast<float>(b.inverse_mass * reduced_mass);
  batch.inverse_inertia_a[lane] = relative_inverse_inertia(a);
  batch.inverse_inertia_b[lane] = relative_inverse_inertia(b);
  return {batch, lane};
}

void Schedule::run(Pass pass, BodyTwists bodies) {
  for (const Stage& stage : stages_) {
    const auto batches = std::span(batches_).subspan(stage.begin, stage.end - stage.begin);
    if (!stage.parallel) {
      solve_batches(pass, batches, bodies);
      continue;
    }

    for_each_block(batches.size(), batches_per_block, [&](Block block) {
      solve_batches(pass, batches.subspan(block.begin, block.end - block.begin), bodies);
    });
  }
}

}  // namespace foretick::detail::solver
