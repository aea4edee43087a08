// The arithmetic of a vector's worth of contacts. Highway includes this once for each target.

#if defined(FORETICK_SOLVER_CONTACT_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FORETICK_SOLVER_CONTACT_LANES_INL
#undef FORETICK_SOLVER_CONTACT_LANES_INL
#else
#define FORETICK_SOLVER_CONTACT_LANES_INL
#endif

#include "dynamics/solver/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace foretick::detail::solver::HWY_NAMESPACE {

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

inline constexpr Softness between_movables = spring(1.1F);
inline constexpr Softness against_immovable = spring(2);

/// In parting speeds. A spring that is held to less gives way under the weight of a crowd.
inline constexpr float fastest_push = 3;

/// A disc that is pinched in a heap rolls without loss, and would rock there and never sleep. So
/// movable bodies resist rolling on each other, with this share of their friction.
inline constexpr float least_rolling_resistance = 0.01F;

/// Parting has no warm start, and overshooting carries a shift down a long row of bodies sooner.
inline constexpr float over_relaxation = 1.5F;

/// One vector's worth of a batch, with the velocities of its bodies.
template <std::size_t point_count>
class ContactLanes {
 public:
  HWY_INLINE ContactLanes(Batch& batch, std::size_t lane, const Twist* velocity)
      : batch_(batch),
        rows_(batch.rows),
        lane_(lane),
        normal_x_(load(rows_.normal_x)),
        normal_y_(load(rows_.normal_y)),
        a_(gather(velocity, &batch.slot_a[lane])),
        b_(gather(velocity, &batch.slot_b[lane])) {}

  HWY_INLINE void write_back(Twist* velocity) const {
    scatter(a_, velocity, &batch_.slot_a[lane_]);
    scatter(b_, velocity, &batch_.slot_b[lane_]);
  }

  /// Also takes the rows from the scale of a tick to that of a substep.
  HWY_INLINE void warm_start(float substeps, float substep) {
    PerPoint impulses{};
    for_each_point([&](std::size_t i) HWY_ATTR {
      Lanes& row = rows_.points[i];
      impulses[i] = load(row.impulse) * all(1 / substeps);
      store(impulses[i], row.impulse);
      store(load(rows_.separation[i]) * all(1 / substep), rows_.separation[i]);
      store(all(1) / response(row, row), batch_.point_mass[i]);
    });
    apply_along_normal(impulses);

    const Floats friction = load(rows_.tangent.impulse) * all(1 / substeps);
    store(friction, rows_.tangent.impulse);
    store(all(1) / response(rows_.tangent, rows_.tangent), batch_.tangent_mass);
    store(zero(), batch_.rolling_impulse);
    apply_along_tangent(friction);
  }

  HWY_INLINE void push(bool anchored) {
    const Softness softness = anchored ? against_immovable : between_movables;
    const Floats fastest = all(-fastest_push) * load(rows_.parting_speed);

    PerPoint excess = speeds(a_, b_);
    PerPoint firmness{};
    for_each_point([&](std::size_t i) HWY_ATTR {
      const Floats separation = load(rows_.separation[i]);
      const auto apart = separation > zero();
      const Floats push_out = larger(all(softness.push_rate) * separation, fastest);
      excess[i] += hn::IfThenElse(apart, separation, push_out);
      firmness[i] = hn::IfThenElse(apart, all(1), all(1 - softness.give));
    });
    press(solve(impulses(), excess, firmness));
  }

  HWY_INLINE void relax(const Twist* stride, bool anchored, bool is_last) {
    const PerPoint opening =
        speeds(gather(stride, &batch_.slot_a[lane_]), gather(stride, &batch_.slot_b[lane_]));
    PerPoint excess = speeds(a_, b_);
    for_each_point([&](std::size_t i) HWY_ATTR {
      const Floats separation = load(rows_.separation[i]) + opening[i];
      store(separation, rows_.separation[i]);
      excess[i] += larger(separation, zero());
      if (is_last) {
        const auto is_open = hn::And(separation > zero(), load(rows_.points[i].impulse) == zero());
        excess[i] = hn::IfThenElse(is_open, larger(excess[i], separation), excess[i]);
      }
    });
    const PerPoint solved = solve(impulses(), excess);
    press(solved);

    const Floats support = sum(solved);
    store(load(rows_.total_impulse) + support, rows_.total_impulse);

    const Floats grip = load(rows_.friction) * support;
    if constexpr (point_count == 1) {
      const Floats moment = load(rows_.rolling_arm) * support;
      if (!anchored) {
        resist_rolling(larger(least_rolling_moment(grip), moment));
      } else if (!hn::AllTrue(Tag{}, load(rows_.rolling_arm) == zero())) {
        resist_rolling(moment);
      }
    }
    rub(grip);
  }

  HWY_INLINE void rub() { rub(load(rows_.friction) * sum(impulses())); }

  /// Aims at Newton's speed of rebound, but gives no more than Poisson's share of the impulse that
  /// stopped the pair: in a crowd, the first alone would add energy.
  HWY_INLINE void bounce() {
    const Floats restitution = load(rows_.restitution);
    PerPoint excess = speeds(a_, b_);
    PerPoint none{};
    for_each_point([&](std::size_t i) HWY_ATTR {
      excess[i] += restitution * load(rows_.points[i].speed);
      none[i] = zero();
    });
    PerPoint extra = solve(none, excess);

    const Floats wanted = sum(extra);
    const Floats most = restitution * load(rows_.total_impulse);
    const Floats share = hn::IfThenElse(wanted > most, most / wanted, all(1));
    for_each_point([&](std::size_t i) HWY_ATTR { extra[i] *= share; });
    apply_along_normal(extra);
    store(load(rows_.total_impulse) + sum(extra), rows_.total_impulse);
  }

  HWY_INLINE void begin_parting(float substeps, float substep) {
    const Floats furthest = load(rows_.parting_speed) * all(substeps);
    const Floats slop = all(parting_slop) * furthest;
    const Floats overlap = load(rows_.overlap) * all(1 / substep);
    const Floats clear = overlap + hn::IfThenElseZero(overlap > slop, slop);
    for_each_point([&](std::size_t i) HWY_ATTR {
      const Floats wanted = clear - larger(load(rows_.separation[i]), zero());
      store(zero() - smaller(wanted, furthest), rows_.points[i].speed);
      store(zero(), rows_.points[i].impulse);
    });
  }

  HWY_INLINE void part() {
    const PerPoint before = impulses();
    PerPoint solved = solve(before, speeds(a_, b_));
    for_each_point([&](std::size_t i) HWY_ATTR {
      solved[i] = larger(before[i] + all(over_relaxation) * (solved[i] - before[i]), zero());
    });
    press(solved);
  }

 private:
  using Lanes = Row<PerLane<float>>;

  /// Make one with braces. The constructor of `std::array` is not compiled for this target, and so
  /// cannot inline that of a NEON vector.
  using PerPoint = std::array<Floats, point_count>;

  static HWY_INLINE Floats zero() { return hn::Zero(Tag{}); }
  static HWY_INLINE Floats all(float value) { return hn::Set(Tag{}, value); }

  template <class Visit>
  static HWY_INLINE void for_each_point(const Visit& visit) {
    visit(0);
    if constexpr (point_count == 2) {
      visit(1);
    }
  }

  static HWY_INLINE Floats sum(const PerPoint& values) {
    return point_count == 1 ? values.front() : values.front() + values.back();
  }

  HWY_INLINE Floats load(const PerLane<float>& field) const {
    return hn::Load(Tag{}, &field[lane_]);
  }

  HWY_INLINE void store(Floats values, PerLane<float>& field) const {
    hn::Store(values, Tag{}, &field[lane_]);
  }

  HWY_INLINE PerPoint impulses() const {
    PerPoint found{};
    for_each_point([&](std::size_t i) HWY_ATTR { found[i] = load(rows_.points[i].impulse); });
    return found;
  }

  /// The change of speed in one row, for a unit impulse in another of the same direction.
  HWY_INLINE Floats response(const Lanes& row, const Lanes& other) const {
    return all(1) + (load(rows_.inverse_inertia_a) * load(row.lever_a) * load(other.lever_a) +
                     load(rows_.inverse_inertia_b) * load(row.lever_b) * load(other.lever_b));
  }

  HWY_INLINE Floats speed(const Lanes& row, Floats linear, const Twists& a, const Twists& b) const {
    return linear + ((b.spin * load(row.lever_b) - a.spin * load(row.lever_a)) + load(row.speed));
  }

  /// At which the points part.
  HWY_INLINE PerPoint speeds(const Twists& a, const Twists& b) const {
    const Floats linear = (b.x - a.x) * normal_x_ + (b.y - a.y) * normal_y_;
    PerPoint found{};
    for_each_point([&](std::size_t i)
                       HWY_ATTR { found[i] = speed(rows_.points[i], linear, a, b); });
    return found;
  }

  /// The impulses, none of which pulls, that take away the points' `excess` speeds together.
  /// `firmness`, if given, is below 1 for a point that gives like a spring.
  template <class... Firmness>
  HWY_INLINE PerPoint solve(const PerPoint& old, const PerPoint& excess,
                            const Firmness&... firmness) const {
    // What one point would take alone, once the other's impulse has changed its speed.
    const auto alone = [&](std::size_t i, Floats speed_change) HWY_ATTR {
      const Floats rigid = old[i] - load(batch_.point_mass[i]) * (excess[i] + speed_change);
      return (rigid * ... * firmness[i]);
    };
    if constexpr (point_count == 1) {
      return {larger(alone(0, zero()), zero())};
    } else {
      // The second's impulse if both push is enough to tell which of them do. Points that nearly
      // coincide are solved one after the other.
      constexpr float least_independence = 1e-4F;
      const Floats coupling = response(rows_.points[0], rows_.points[1]);
      const Floats on_first = coupling * (load(batch_.point_mass[0]) * ... * firmness[0]);
      const Floats on_second = coupling * (load(batch_.point_mass[1]) * ... * firmness[1]);
      const Floats independence = all(1) - on_first * on_second;

      const Floats first_alone = alone(0, zero());
      const Floats second_alone = alone(1, zero());
      const Floats together =
          ((second_alone - old[1]) - on_second * (first_alone - old[0])) / independence;
      const Floats guess = larger(
          hn::IfThenElseZero(independence > all(least_independence), together), zero() - old[1]);

      const Floats first = larger(first_alone - on_first * guess, zero());
      return {first, larger(second_alone - on_second * (first - old[0]), zero())};
    }
  }

  HWY_INLINE void press(const PerPoint& solved) {
    PerPoint changes{};
    for_each_point([&](std::size_t i) HWY_ATTR {
      changes[i] = solved[i] - load(rows_.points[i].impulse);
      store(solved[i], rows_.points[i].impulse);
    });
    apply_along_normal(changes);
    a_.pressure += sum(solved);
    b_.pressure += sum(solved);
  }

  /// A small part of what friction could do.
  HWY_INLINE Floats least_rolling_moment(Floats grip) const {
    const Floats radius =
        smaller(hn::Abs(load(rows_.tangent.lever_a)), hn::Abs(load(rows_.tangent.lever_b)));
    return all(least_rolling_resistance) * radius * grip;
  }

  /// Stops the bodies from turning on each other, with a moment of at most `limit`.
  HWY_INLINE void resist_rolling(Floats limit) {
    const Floats turning = load(rows_.inverse_inertia_a) + load(rows_.inverse_inertia_b);
    const Floats spin = (b_.spin - a_.spin) + load(rows_.start_spin);
    const Floats excess = hn::IfThenElseZero(turning > zero(), spin / turning);

    const Floats before = load(batch_.rolling_impulse);
    const Floats after = larger(smaller(before - excess, limit), zero() - limit);
    store(after, batch_.rolling_impulse);
    apply_turning(after - before, after - before);
  }

  /// Stops the bodies from sliding, with an impulse of at most `limit`.
  HWY_INLINE void rub(Floats limit) {
    Lanes& row = rows_.tangent;
    const Floats linear = (b_.y - a_.y) * normal_x_ - (b_.x - a_.x) * normal_y_;
    const Floats before = load(row.impulse);
    const Floats wanted = before - load(batch_.tangent_mass) * speed(row, linear, a_, b_);
    const Floats after = larger(smaller(wanted, limit), zero() - limit);
    store(after, row.impulse);
    apply_along_tangent(after - before);
  }

  HWY_INLINE void apply_along_normal(const PerPoint& impulse) {
    PerPoint moment_a{};
    PerPoint moment_b{};
    for_each_point([&](std::size_t i) HWY_ATTR {
      moment_a[i] = load(rows_.points[i].lever_a) * impulse[i];
      moment_b[i] = load(rows_.points[i].lever_b) * impulse[i];
    });
    apply_linear(normal_x_ * sum(impulse), normal_y_ * sum(impulse));
    apply_turning(sum(moment_a), sum(moment_b));
  }

  HWY_INLINE void apply_along_tangent(Floats impulse) {
    apply_linear(zero() - normal_y_ * impulse, normal_x_ * impulse);
    apply_turning(load(rows_.tangent.lever_a) * impulse, load(rows_.tangent.lever_b) * impulse);
  }

  HWY_INLINE void apply_linear(Floats x, Floats y) {
    a_.x -= load(rows_.inverse_mass_a) * x;
    a_.y -= load(rows_.inverse_mass_a) * y;
    b_.x += load(rows_.inverse_mass_b) * x;
    b_.y += load(rows_.inverse_mass_b) * y;
  }

  HWY_INLINE void apply_turning(Floats moment_a, Floats moment_b) {
    a_.spin -= load(rows_.inverse_inertia_a) * moment_a;
    b_.spin += load(rows_.inverse_inertia_b) * moment_b;
  }

  Batch& batch_;
  ContactRows<PerLane<float>>& rows_;
  std::size_t lane_;
  Floats normal_x_;
  Floats normal_y_;
  Twists a_;
  Twists b_;
};

}  // namespace foretick::detail::solver::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
