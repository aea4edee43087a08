#include "dynamics/joints/hinge_kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "dynamics/joints/hinge_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "dynamics/solver/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace foretick::detail::mechanics::HWY_NAMESPACE {
namespace {

using namespace solver::HWY_NAMESPACE;
using solver::Twist;

/// A hinge tries to close this share of its gap in a substep, and gives like a spring by the rest.
constexpr float mending = 0.28F;
constexpr float firmness = 0.9F;

/// Radians a substep.
constexpr float fastest_unbending = 0.05F;
constexpr float greatest_turn = 1.5F;

HWY_INLINE Floats zero() { return hn::Zero(Tag{}); }
HWY_INLINE Floats all(float value) { return hn::Set(Tag{}, value); }

HWY_INLINE Floats within(Floats value, Floats most) {
  return larger(smaller(value, most), zero() - most);
}

struct Vectors {
  Floats x;
  Floats y;
};

HWY_INLINE Floats moment_of(const Vectors& arm, const Vectors& impulse) {
  return arm.x * impulse.y - arm.y * impulse.x;
}

/// What turning by `angle` adds to an arm. It goes by the tangent of half the angle, which keeps
/// the arm's length however rough the series is.
HWY_INLINE Vectors swing_of(const Vectors& arm, Floats angle) {
  const Floats square = angle * angle;
  const Floats tangent = angle * (all(0.5F) + square * (all(1.0F / 24) + square * all(1.0F / 240)));
  const Floats sine = (tangent + tangent) / (all(1) + tangent * tangent);
  const Floats versine = sine * tangent;
  return {zero() - (versine * arm.x + sine * arm.y), sine * arm.x - versine * arm.y};
}

/// One vector's worth of a batch, with the velocities of its bodies.
class HingeLanes {
 public:
  HWY_INLINE HingeLanes(HingeBatch& batch, std::size_t lane, const Twist* velocity)
      : batch_(batch),
        lane_(lane),
        a_(gather(velocity, &batch.a.slot[lane])),
        b_(gather(velocity, &batch.b.slot[lane])) {}

  HWY_INLINE void write_back(Twist* velocity) const {
    scatter(a_, velocity, &batch_.a.slot[lane_]);
    scatter(b_, velocity, &batch_.b.slot[lane_]);
  }

  template <bool resists_turning>
  HWY_INLINE void warm_start() {
    apply({load(batch_.impulse_x), load(batch_.impulse_y)});
    if constexpr (resists_turning) {
      const Floats moment = load(batch_.limit_impulse) + load(batch_.motor_impulse);
      turn(moment, moment);
    }
    a_.pressure = all(1);
    b_.pressure = all(1);
  }

  template <bool resists_turning>
  HWY_INLINE void push(float substep) {
    turn(load(batch_.a.owed_moment), load(batch_.b.owed_moment));
    if constexpr (resists_turning) {
      drive();
      const Floats fastest = all(-fastest_unbending / substep);
      const auto allowed = [&](Floats room) HWY_ATTR {
        return hn::IfThenElse(room > zero(), room, larger(all(mending) * room, fastest));
      };
      limit(allowed(load(batch_.room_below)), allowed(load(batch_.room_above)), all(firmness));
    }

    const Floats fastest = load(batch_.fastest_mending);
    pin({within(all(mending) * load(batch_.gap_x), fastest),
         within(all(mending) * load(batch_.gap_y), fastest)},
        all(firmness));
  }

  template <bool resists_turning>
  HWY_INLINE void relax(const Twist* stride, float substep) {
    const Twists stride_a = gather(stride, &batch_.a.slot[lane_]);
    const Twists stride_b = gather(stride, &batch_.b.slot[lane_]);
    const Floats spin_a = stride_a.spin + load(batch_.a.start_spin);
    const Floats spin_b = stride_b.spin + load(batch_.b.start_spin);
    const Vectors swing_a = swing(batch_.a, spin_a * all(substep));
    const Vectors swing_b = swing(batch_.b, spin_b * all(substep));
    const Floats rate = all(1 / substep);
    add((stride_b.x - stride_a.x) + load(batch_.start_velocity_x) + (swing_b.x - swing_a.x) * rate,
        batch_.gap_x);
    add((stride_b.y - stride_a.y) + load(batch_.start_velocity_y) + (swing_b.y - swing_a.y) * rate,
        batch_.gap_y);

    if constexpr (resists_turning) {
      add(spin_b - spin_a, batch_.room_below);
      add(spin_a - spin_b, batch_.room_above);
      drive();
      limit(larger(load(batch_.room_below), zero()), larger(load(batch_.room_above), zero()),
            all(1));
      add(hn::Abs(load(batch_.limit_impulse) + load(batch_.motor_impulse)), batch_.total_moment);
    }

    const Vectors impulse = pin({zero(), zero()}, all(1));
    add(hn::Sqrt(impulse.x * impulse.x + impulse.y * impulse.y), batch_.total_impulse);
  }

 private:
  HWY_INLINE Floats load(const Lanes& field) const { return hn::Load(Tag{}, &field[lane_]); }
  HWY_INLINE void store(Floats values, Lanes& field) const {
    hn::Store(values, Tag{}, &field[lane_]);
  }
  HWY_INLINE void add(Floats values, Lanes& field) const { store(load(field) + values, field); }

  HWY_INLINE Vectors arm_of(const HingeBatch::End& end) const {
    return {load(end.arm_x), load(end.arm_y)};
  }

  HWY_INLINE Floats spin_of_a() const { return a_.spin + load(batch_.a.start_spin); }
  HWY_INLINE Floats spin_of_b() const { return b_.spin + load(batch_.b.start_spin); }

  /// Turns an end's arm, and returns what that added to it.
  HWY_INLINE Vectors swing(HingeBatch::End& end, Floats angle) const {
    const Vectors added = swing_of(arm_of(end), within(angle, all(greatest_turn)));
    add(added.x, end.arm_x);
    add(added.y, end.arm_y);
    store(moment_of(added, {load(batch_.impulse_x), load(batch_.impulse_y)}), end.owed_moment);
    return added;
  }

  HWY_INLINE void drive() {
    const Floats before = load(batch_.motor_impulse);
    const Floats excess = (spin_of_b() - spin_of_a()) - load(batch_.motor_speed);
    const Floats after =
        within(before - load(batch_.turning_mass) * excess, load(batch_.motor_strength));
    store(after, batch_.motor_impulse);
    turn(after - before, after - before);
  }

  /// Lets the angle fall or rise no faster than it may.
  HWY_INLINE void limit(Floats falling, Floats rising, Floats share) {
    const Floats before = load(batch_.limit_impulse);
    const Floats mass = load(batch_.turning_mass);
    const Floats spin = spin_of_b() - spin_of_a();
    const Floats after = share * (larger(before - mass * (spin + falling), zero()) +
                                  smaller(before - mass * (spin - rising), zero()));
    store(after, batch_.limit_impulse);
    turn(after - before, after - before);
  }

  /// Has the anchors close at the speed `closing`, and returns the whole impulse.
  HWY_INLINE Vectors pin(const Vectors& closing, Floats share) {
    const Vectors arm_a = arm_of(batch_.a);
    const Vectors arm_b = arm_of(batch_.b);
    const Floats excess_x = (b_.x - a_.x) + (load(batch_.start_velocity_x) + closing.x) -
                            (spin_of_b() * arm_b.y - spin_of_a() * arm_a.y);
    const Floats excess_y = (b_.y - a_.y) + (load(batch_.start_velocity_y) + closing.y) +
                            (spin_of_b() * arm_b.x - spin_of_a() * arm_a.x);

    // The response is 1 + [xx -xy; -xy yy]. Its determinant is summed from terms that are never
    // negative, so that long arms cannot cancel it.
    const Floats turning_a = load(batch_.a.inverse_inertia);
    const Floats turning_b = load(batch_.b.inverse_inertia);
    const Floats xx = turning_a * arm_a.y * arm_a.y + turning_b * arm_b.y * arm_b.y;
    const Floats yy = turning_a * arm_a.x * arm_a.x + turning_b * arm_b.x * arm_b.x;
    const Floats xy = turning_a * arm_a.x * arm_a.y + turning_b * arm_b.x * arm_b.y;
    const Floats area = moment_of(arm_a, arm_b);
    const Floats scale = all(1) / (all(1) + (xx + yy) + (turning_a * area) * (turning_b * area));

    const Vectors before{load(batch_.impulse_x), load(batch_.impulse_y)};
    const Vectors after{share * (before.x - scale * (excess_x + (yy * excess_x + xy * excess_y))),
                        share * (before.y - scale * (excess_y + (xy * excess_x + xx * excess_y)))};
    store(after.x, batch_.impulse_x);
    store(after.y, batch_.impulse_y);
    apply({after.x - before.x, after.y - before.y});
    return after;
  }

  HWY_INLINE void apply(const Vectors& impulse) {
    a_.x -= load(batch_.a.inverse_mass) * impulse.x;
    a_.y -= load(batch_.a.inverse_mass) * impulse.y;
    b_.x += load(batch_.b.inverse_mass) * impulse.x;
    b_.y += load(batch_.b.inverse_mass) * impulse.y;
    turn(moment_of(arm_of(batch_.a), impulse), moment_of(arm_of(batch_.b), impulse));
  }

  HWY_INLINE void turn(Floats moment_a, Floats moment_b) {
    a_.spin -= load(batch_.a.inverse_inertia) * moment_a;
    b_.spin += load(batch_.b.inverse_inertia) * moment_b;
  }

  HingeBatch& batch_;
  std::size_t lane_;
  Twists a_;
  Twists b_;
};

template <HingePass pass, bool resists_turning>
void run(std::span<HingeBatch> batches, const HingePassInput input) {
  for (HingeBatch& batch : batches) {
    for (std::size_t lane = 0; lane < solver::batch_width; lane += lane_count) {
      HingeLanes hinges(batch, lane, input.velocity);
      if constexpr (pass == HingePass::warm_start) {
        hinges.warm_start<resists_turning>();
      } else if constexpr (pass == HingePass::push) {
        hinges.push<resists_turning>(input.substep);
      } else {
        hinges.relax<resists_turning>(input.stride, input.substep);
      }
      hinges.write_back(input.velocity);
    }
  }
}

template <bool resists_turning>
void run_pass(HingePass pass, std::span<HingeBatch> batches, const HingePassInput& input) {
  switch (pass) {
    case HingePass::warm_start:
      return run<HingePass::warm_start, resists_turning>(batches, input);
    case HingePass::push:
      return run<HingePass::push, resists_turning>(batches, input);
    case HingePass::relax:
      return run<HingePass::relax, resists_turning>(batches, input);
  }
}

void solve_hinge_lanes(HingePass pass, std::span<HingeBatch> batches, bool resist_turning,
                       const HingePassInput& input) {
  (resist_turning ? run_pass<true> : run_pass<false>)(pass, batches, input);
}

}  // namespace
}  // namespace foretick::detail::mechanics::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foretick::detail::mechanics {

HWY_EXPORT(solve_hinge_lanes);

void solve_hinges(HingePass pass, std::span<HingeBatch> batches, bool resist_turning,
                  const HingePassInput& input) {
  HWY_DYNAMIC_DISPATCH(solve_hinge_lanes)(pass, batches, resist_turning, input);
}

}  // namespace foretick::detail::mechanics
#endif
