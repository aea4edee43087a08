#include "dynamics/solver/kernels.hpp"

#include "math/prefetch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "dynamics/solver/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "dynamics/solver/contact_lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace foretick::detail::solver::HWY_NAMESPACE {
namespace {

template <Intent intent>
HWY_INLINE void prefetch_constraints(const Seating& seating, const PassInput& input) {
  for (std::size_t lane = 0; lane < seating.size; ++lane) {
    const auto* bytes =
        reinterpret_cast<const char*>(input.contacts[seating.contacts[lane]].constraint);
    prefetch_line<intent>(bytes);
    prefetch_line<intent>(bytes + cache_line);
  }
}

HWY_INLINE void fill_batch(Batch& batch, const Seating& seating, const PassInput& input) {
  static constexpr Constraint unused{};
  PerLane<const float*> sources;
  for (std::size_t lane = 0; lane < batch_width; ++lane) {
    if (lane < seating.size) {
      const ConstraintRef& contact = input.contacts[seating.contacts[lane]];
      sources[lane] = &contact.constraint->normal_x;
      batch.slot_a[lane] = input.slots[contact.a];
      batch.slot_b[lane] = input.slots[contact.b];
    } else {
      sources[lane] = &unused.normal_x;
      batch.slot_a[lane] = immovable_slot;
      batch.slot_b[lane] = immovable_slot;
    }
  }
  copy_to_lanes<sizeof(ContactRows<float>) / sizeof(float)>(sources, batch.rows.normal_x.data());
}

HWY_INLINE void store_batch(const Batch& batch, const Seating& seating, const PassInput& input) {
  const ContactRows<PerLane<float>>& rows = batch.rows;
  const std::size_t last = seating.point_count - 1U;
  for (std::size_t lane = 0; lane < seating.size; ++lane) {
    Constraint& constraint = *input.contacts[seating.contacts[lane]].constraint;
    constraint.tangent.impulse = rows.tangent.impulse[lane] * input.substeps;
    constraint.points[last].impulse = rows.points[last].impulse[lane] * input.substeps;
    constraint.points[0].impulse = rows.points[0].impulse[lane] * input.substeps;
    constraint.total_impulse = rows.total_impulse[lane];
    constraint.spring_depth =
        input.substep * std::max({0.0F, -rows.separation[0][lane], -rows.separation[last][lane]});
    constraint.parted = input.parts;
  }
}

template <Pass pass, std::size_t point_count>
HWY_INLINE void solve_batch(Batch& batch, bool anchored, const PassInput& input) {
  for (std::size_t lane = 0; lane < batch_width; lane += lane_count) {
    ContactLanes<point_count> contacts(batch, lane, input.velocity);
    if constexpr (pass == Pass::load) {
      contacts.warm_start(input.substeps, input.substep);
    } else if constexpr (pass == Pass::push) {
      contacts.push(anchored);
    } else if constexpr (pass == Pass::first_push) {
      contacts.push(anchored);
      contacts.rub();
    } else if constexpr (pass == Pass::relax || pass == Pass::last_relax) {
      contacts.relax(input.stride, anchored, pass == Pass::last_relax);
    } else if constexpr (pass == Pass::bounce) {
      contacts.bounce();
    } else if constexpr (pass == Pass::begin_parting) {
      contacts.begin_parting(input.substeps, input.substep);
    } else {
      contacts.part();
    }
    if constexpr (pass != Pass::begin_parting) {
      contacts.write_back(input.velocity);
    }
  }
}

template <Pass pass>
void run(std::span<Batch> batches, const Seating* seatings, const PassInput input) {
  constexpr std::size_t lookahead = 2;
  for (std::size_t i = 0; i < batches.size(); ++i) {
    if constexpr (pass == Pass::load || pass == Pass::store) {
      prefetch_constraints<pass == Pass::store ? Intent::write : Intent::read>(
          seatings[std::min(i + lookahead, batches.size() - 1)], input);
    }
    if constexpr (pass == Pass::load) {
      fill_batch(batches[i], seatings[i], input);
    }

    if constexpr (pass == Pass::store) {
      store_batch(batches[i], seatings[i], input);
    } else if (seatings[i].point_count == 1) {
      solve_batch<pass, 1>(batches[i], seatings[i].anchored, input);
    } else {
      solve_batch<pass, 2>(batches[i], seatings[i].anchored, input);
    }
  }
}

void solve_lanes(Pass pass, std::span<Batch> batches, const Seating* seatings,
                 const PassInput& input) {
  // In the order of `Pass`.
  static constexpr std::array passes{
      run<Pass::load>,  run<Pass::push>,          run<Pass::first_push>,
      run<Pass::relax>, run<Pass::last_relax>,    run<Pass::bounce>,
      run<Pass::store>, run<Pass::begin_parting>, run<Pass::part>};
  passes[static_cast<std::size_t>(pass)](batches, seatings, input);
}

}  // namespace
}  // namespace foretick::detail::solver::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foretick::detail::solver {

HWY_EXPORT(solve_lanes);

void solve_batches(Pass pass, std::span<Batch> batches, const Seating* seatings,
                   const PassInput& input) {
  HWY_DYNAMIC_DISPATCH(solve_lanes)(pass, batches, seatings, input);
}

}  // namespace foretick::detail::solver
#endif
