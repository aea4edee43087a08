#include "dynamics/joints/hinges.hpp"

#include <bit>

#include "math/assert.hpp"
#include "math/parallel.hpp"
#include "math/prefetch.hpp"

namespace foretick::detail::mechanics {
namespace {

using solver::batch_width;

constexpr std::size_t batches_per_block = 64;

double reduced_mass(const solver::Problem& problem, const SolverJoint& joint) {
  return 1 / (problem.bodies[joint.a].inverse_mass + problem.bodies[joint.b].inverse_mass);
}

/// Writes one lane of a batch.
class LaneWriter {
 public:
  LaneWriter(const solver::Problem& problem, const SolverJoint& joint, int substeps,
             std::size_t lane)
      : problem_(problem),
        joint_(joint),
        lane_(lane),
        mass_(reduced_mass(problem, joint)),
        rate_(substeps / problem.dt),
        share_(1.0 / substeps) {}

  void write_pin(HingeBatch& batch, std::span<const Seat> seats) const {
    const Vec2 velocity_a = write_end(batch.a, joint_.a, seats[joint_.a], joint_.posture.arm_a);
    const Vec2 velocity_b = write_end(batch.b, joint_.b, seats[joint_.b], joint_.posture.arm_b);
    const Vec2 gap = joint_.posture.gap;
    set(batch.start_velocity_x, velocity_b.x - velocity_a.x);
    set(batch.start_velocity_y, velocity_b.y - velocity_a.y);
    set(batch.gap_x, rate_ * gap.x);
    set(batch.gap_y, rate_ * gap.y);
    set(batch.impulse_x, share_ * joint_.stress->impulses[warm_first]);
    set(batch.impulse_y, share_ * joint_.stress->impulses[warm_second]);
    set(batch.fastest_mending,
        std::max({2 * joint_.size, std::abs(gap.x), std::abs(gap.y)}) * rate_ * share_);
  }

  void write_turning(HingeBatch& batch) const {
    const JointDefinition& definition = *joint_.definition;
    const bool is_weld = definition.type == JointType::weld;
    const double response =
        problem_.bodies[joint_.a].inverse_inertia + problem_.bodies[joint_.b].inverse_inertia;
    set(batch.turning_mass, response > 0 ? 1 / (response * mass_) : 0);
    set(batch.room_below, rate_ * (joint_.posture.angle - (is_weld ? 0 : definition.min)));
    set(batch.room_above, rate_ * ((is_weld ? 0 : definition.max) - joint_.posture.angle));
    set(batch.limit_impulse, share_ * joint_.stress->impulses[warm_limit]);

    const double strength = definition.max_force * (share_ * problem_.dt) / mass_;
    set(batch.motor_speed, definition.speed);
    set(batch.motor_strength, strength);
    set(batch.motor_impulse,
        std::clamp(share_ * joint_.stress->impulses[warm_motor], -strength, strength));
  }

 private:
  void set(Lanes& field, double value) const { field[lane_] = static_cast<float>(value); }

  /// Returns its velocity.
  Vec2 write_end(HingeBatch::End& end, std::uint32_t index, const Seat& seat, Vec2 arm) const {
    const SolverBody& body = problem_.bodies[index];
    end.slot[lane_] = seat.slot;
    set(end.inverse_mass, body.inverse_mass * mass_);
    set(end.inverse_inertia, body.inverse_inertia * mass_);
    set(end.arm_x, arm.x);
    set(end.arm_y, arm.y);
    set(end.start_spin, body.spin + seat.lead.spin);
    return body.velocity + Vec2{seat.lead.x, seat.lead.y};
  }

  const solver::Problem& problem_;
  const SolverJoint& joint_;
  std::size_t lane_;
  double mass_;
  double rate_;   // Substeps a second.
  double share_;  // Of the tick, that a substep is.
};

}  // namespace

/// Calls `visit(batch, lane, joint)` for each lane, in parallel.
template <class Visit>
void Hinges::for_each_lane(const Visit& visit) {
  for_each_block(batches_.size(), batches_per_block, [&](Block block) {
    for (std::size_t place = block.begin * batch_width; place < block.end * batch_width; ++place) {
      if (const SolverJoint* coming = seated_[std::min(place + batch_width, seated_.size() - 1)]) {
        prefetch_whole(*coming);
      }
      visit(batches_[place / batch_width], place % batch_width, seated_[place]);
    }
  });
}

void Hinges::load(const solver::Problem& problem, std::span<SolverJoint* const> joints,
                  std::span<const Seat> seats, int substeps) {
  substep_ = static_cast<float>(problem.dt / substeps);
  color(problem, joints);

  std::uint32_t batch_count = 0;
  for (Run& run : runs_) {
    run.first_batch = batch_count;
    batch_count += static_cast<std::uint32_t>(block_count(std::exchange(run.size, 0), batch_width));
  }
  seated_.assign(batch_count * batch_width, nullptr);
  for (std::size_t i = 0; i < joints.size(); ++i) {
    Run& run = runs_[run_numbers_[i]];
    seated_[run.first_batch * batch_width + run.size++] = joints[i];
  }

  batches_.clear();  // Or growing would copy them.
  batches_.resize(batch_count);
  for_each_lane([&](HingeBatch& batch, std::size_t lane, const SolverJoint* joint) {
    if (lane == 0) {
      batch = {};
    }
    if (joint != nullptr) {
      const LaneWriter writer(problem, *joint, substeps, lane);
      writer.write_pin(batch, seats);
      if (joint->traits.resists_turning) {
        writer.write_turning(batch);
      }
    }
  });
}

void Hinges::color(const solver::Problem& problem, std::span<SolverJoint* const> joints) {
  runs_ = {};
  taken_colors_.assign(joints.empty() ? 0 : problem.bodies.size(), 0);
  run_numbers_.resize(joints.size());
  for (std::size_t i = 0; i < joints.size(); ++i) {
    const SolverJoint& joint = *joints[i];
    const int color = std::countr_one(taken_colors_[joint.a] | taken_colors_[joint.b]);
    FORETICK_ASSERT(color < 2 * int{most_hinges_on_a_body});
    for (const std::uint32_t end : {joint.a, joint.b}) {
      taken_colors_[end] |= is_movable(problem.bodies[end]) ? 1U << color : 0;
    }
    run_numbers_[i] = static_cast<std::uint8_t>(2 * color + joint.traits.resists_turning);
    ++runs_[run_numbers_[i]].size;
  }
}

void Hinges::run(HingePass pass, solver::Twist* velocity, const solver::Twist* stride) {
  const HingePassInput input{substep_, velocity, stride};
  for (std::size_t number = 0; number < runs_.size() && !batches_.empty(); ++number) {
    const Run run = runs_[number];
    if (run.size == 0) {
      continue;
    }
    for_each_block(block_count(run.size, batch_width), batches_per_block, [&](Block block) {
      solve_hinges(pass, {&batches_[run.first_batch + block.begin], block.end - block.begin},
                   number % 2 == 1, input);
    });
  }
}

void Hinges::store(const solver::Problem& problem, int substeps) {
  const auto scale = static_cast<float>(substeps);
  for_each_lane([&](const HingeBatch& batch, std::size_t lane, const SolverJoint* joint) {
    if (joint == nullptr) {
      return;
    }
    const double rate = reduced_mass(problem, *joint) / problem.dt;
    JointStress& stress = *joint->stress;
    stress = {.force = rate * batch.total_impulse[lane], .torque = rate * batch.total_moment[lane]};
    stress.impulses[warm_first] = scale * batch.impulse_x[lane];
    stress.impulses[warm_second] = scale * batch.impulse_y[lane];
    stress.impulses[warm_limit] = scale * batch.limit_impulse[lane];
    stress.impulses[warm_motor] = scale * batch.motor_impulse[lane];
  });
}

}  // namespace foretick::detail::mechanics
