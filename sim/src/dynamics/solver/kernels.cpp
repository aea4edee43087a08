#include "dynamics/solver/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "dynamics/solver/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "dynamics/solver/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace foretick::detail::solver::HWY_NAMESPACE {
namespace {

/// A damped spring, integrated implicitly over one substep.
struct Softness {
  float push_rate;  ///< The share of its depth that a contact tries to leave in a substep.
  float give;       ///< 0 would be rigid.
};

/// `frequency` is in radians a substep.
constexpr Softness spring(float frequency) {
  constexpr float damping_ratio = 10;
  const float damping = 2 * damping_ratio + frequency;
  return {frequency / damping, 1 / (1 + frequency * damping)};
}

constexpr Softness between_movables = spring(1);
constexpr Softness against_immovable = spring(2);

/// A disc that is pinched in a heap rolls without loss, and would rock there and never sleep. So
/// movable bodies resist rolling on each other, with this share of their friction.
constexpr float rolling_resistance = 0.01F;

/// Parting has no warm start, and overshooting carries a shift down a long row of bodies sooner.
constexpr float over_relaxation = 1.5F;

struct Direction {
  Floats x;
  Floats y;
};

/// One vector's worth of a batch, with the velocities of its bodies.
class Contacts {
 public:
  HWY_INLINE Contacts(Batch& batch, std::size_t lane, const Twist* velocity)
      : batch_(batch),
        lane_(lane),
        normal_{load(batch.normal_x), load(batch.normal_y)},
        a_(gather(velocity, &batch.slot_a[lane])),
        b_(gather(velocity, &batch.slot_b[lane])) {}

  HWY_INLINE void write_back(Twist* velocity) const {
    scatter(a_, velocity, &batch_.slot_a[lane_]);
    scatter(b_, velocity, &batch_.slot_b[lane_]);
  }

  HWY_INLINE void warm_start() {
    for (NormalRow& row : points()) {
      start(row, normal_);
    }
    start(batch_.tangent, tangent());
  }

  HWY_INLINE void push() {
    const Softness softness = batch_.anchored ? against_immovable : between_movables;
    const Floats fastest = zero() - load(batch_.parting_speed);

    for (NormalRow& row : points()) {
      const Floats separation = load(row.separation);
      const auto apart = separation > zero();
      const Floats push_out = larger(all(softness.push_rate) * separation, fastest);
      const Floats firmness = hn::IfThenElse(apart, all(1), all(1 - softness.give));
      press(row, firmness * rigid_impulse(row, hn::IfThenElse(apart, separation, push_out)));
    }
  }

  HWY_INLINE void relax(const Twist* stride) {
    const Twists stride_a = gather(stride, &batch_.slot_a[lane_]);
    const Twists stride_b = gather(stride, &batch_.slot_b[lane_]);

    Floats support = zero();
    for (NormalRow& row : points()) {
      const Floats separation = load(row.separation) + speed(row, normal_, stride_a, stride_b);
      store(separation, row.separation);
      press(row, rigid_impulse(row, larger(separation, zero())));
      support += load(row.impulse);
    }

    store(load(batch_.total_impulse) + support, batch_.total_impulse);

    const Floats grip = load(batch_.friction) * support;
    if (!batch_.anchored && batch_.point_count == 1) {
      resist_rolling(grip);
    }
    rub(grip);
  }

  HWY_INLINE void part() {
    for (NormalRow& row : points()) {
      const Floats correction = rigid_impulse(row, load(row.separation)) - load(row.impulse);
      press(row, load(row.impulse) + all(over_relaxation) * correction);
    }
  }

 private:
  static HWY_INLINE Floats zero() { return hn::Zero(Tag{}); }
  static HWY_INLINE Floats all(float value) { return hn::Set(Tag{}, value); }

  HWY_INLINE Floats load(const PerLane<float>& field) const {
    return hn::Load(Tag{}, &field[lane_]);
  }

  HWY_INLINE void store(Floats values, PerLane<float>& field) const {
    hn::Store(values, Tag{}, &field[lane_]);
  }

  HWY_INLINE std::span<NormalRow> points() const {
    return {batch_.points.data(), batch_.point_count};
  }

  HWY_INLINE Direction tangent() const { return {zero() - normal_.y, normal_.x}; }

  HWY_INLINE Floats speed(const Row& row, const Direction& along, const Twists& a,
                          const Twists& b) const {
    const Floats linear = (b.x - a.x) * along.x + (b.y - a.y) * along.y;
    const Floats angular = b.spin * load(row.lever_b) - a.spin * load(row.lever_a);
    return linear + (angular + load(row.start_speed));
  }

  /// The impulse at which the bodies would close at exactly `closing_speed`.
  HWY_INLINE Floats rigid_impulse(const Row& row, Floats closing_speed) const {
    return load(row.impulse) - load(row.mass) * (speed(row, normal_, a_, b_) + closing_speed);
  }

  HWY_INLINE void start(Row& row, const Direction& along) {
    const Floats lever_a = load(row.lever_a);
    const Floats lever_b = load(row.lever_b);
    const Floats turning = load(batch_.inverse_inertia_a) * lever_a * lever_a +
                           load(batch_.inverse_inertia_b) * lever_b * lever_b;

    store(all(1) / (all(1) + turning), row.mass);
    apply(row, along, load(row.impulse));
  }

  /// Changes a normal's impulse to `wanted`, unless that would pull.
  HWY_INLINE void press(Row& row, Floats wanted) {
    const Floats impulse = larger(wanted, zero());
    change_impulse(row, normal_, impulse);
    a_.pressure += impulse;
    b_.pressure += impulse;
  }

  /// Stops the bodies from turning on each other, with a small part of what friction could do.
  HWY_INLINE void resist_rolling(Floats grip) {
    const Floats radius =
        smaller(hn::Abs(load(batch_.tangent.lever_a)), hn::Abs(load(batch_.tangent.lever_b)));
    const Floats limit = all(rolling_resistance) * radius * grip;
    const Floats turning = load(batch_.inverse_inertia_a) + load(batch_.inverse_inertia_b);
    const Floats spin = (b_.spin - a_.spin) + load(batch_.start_spin);
    const Floats excess = hn::IfThenElseZero(turning > zero(), spin / turning);

    const Floats before = load(batch_.rolling_impulse);
    const Floats after = larger(smaller(before - excess, limit), zero() - limit);
    store(after, batch_.rolling_impulse);
    a_.spin -= load(batch_.inverse_inertia_a) * (after - before);
    b_.spin += load(batch_.inverse_inertia_b) * (after - before);
  }

  /// Stops the bodies from sliding, with an impulse of at most `limit`.
  HWY_INLINE void rub(Floats limit) {
    Row& row = batch_.tangent;
    const Floats wanted = load(row.impulse) - load(row.mass) * speed(row, tangent(), a_, b_);
    change_impulse(row, tangent(), larger(smaller(wanted, limit), zero() - limit));
  }

  HWY_INLINE void change_impulse(Row& row, const Direction& along, Floats impulse) {
    apply(row, along, impulse - load(row.impulse));
    store(impulse, row.impulse);
  }

  HWY_INLINE void apply(const Row& row, const Direction& along, Floats impulse) {
    a_.x -= load(batch_.inverse_mass_a) * along.x * impulse;
    a_.y -= load(batch_.inverse_mass_a) * along.y * impulse;
    a_.spin -= load(batch_.inverse_inertia_a) * load(row.lever_a) * impulse;

    b_.x += load(batch_.inverse_mass_b) * along.x * impulse;
    b_.y += load(batch_.inverse_mass_b) * along.y * impulse;
    b_.spin += load(batch_.inverse_inertia_b) * load(row.lever_b) * impulse;
  }

  Batch& batch_;
  std::size_t lane_;
  Direction normal_;
  Twists a_;
  Twists b_;
};

template <Pass pass>
void run(std::span<Batch> batches, BodyTwists bodies) {
  for (Batch& batch : batches) {
    for (std::size_t lane = 0; lane < batch_width; lane += lane_count) {
      Contacts contacts(batch, lane, bodies.velocity);
      if constexpr (pass == Pass::warm_start) {
        contacts.warm_start();
      } else if constexpr (pass == Pass::push) {
        contacts.push();
      } else if constexpr (pass == Pass::relax) {
        contacts.relax(bodies.stride);
      } else {
        contacts.part();
      }
      contacts.write_back(bodies.velocity);
    }
  }
}

void solve_lanes(Pass pass, std::span<Batch> batches, BodyTwists bodies) {
  switch (pass) {
    case Pass::warm_start:
      return run<Pass::warm_start>(batches, bodies);
    case Pass::push:
      return run<Pass::push>(batches, bodies);
    case Pass::relax:
      return run<Pass::relax>(batches, bodies);
    case Pass::part:
      return run<Pass::part>(batches, bodies);
  }
}

}  // namespace
}  // namespace foretick::detail::solver::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foretick::detail::solver {

HWY_EXPORT(solve_lanes);

void solve_batches(Pass pass, std::span<Batch> batches, BodyTwists bodies) {
  HWY_DYNAMIC_DISPATCH(solve_lanes)(pass, batches, bodies);
}

}  // namespace foretick::detail::solver
#endif
