#include "dynamics/contacts/results.hpp"

#include "dynamics/contacts/pair_frame.hpp"

namespace foretick::detail {
namespace {

void keep_impulses(const Constraint& solved, Contact& contact) {
  contact.points[0].impulse = solved.points[0].impulse;
  contact.points[1].impulse = contact.count == 2 ? solved.points[1].impulse : 0;
  contact.friction_impulse = solved.tangent.impulse;
  contact.spring_depth = solved.spring_depth;
  contact.parted = solved.parted;
  contact.carried = solved.total_impulse;
}

/// The solver keeps no times, so this is when the gap would have closed at the speed it began with.
double closing_time(const Constraint& constraint, double gap, double dt) {
  if (gap <= 0) {
    return 0;
  }
  return gap < constraint.approach() * dt ? gap / constraint.approach() : dt;
}

Event begin_of(const Bodies& bodies, Pair pair, const Constraint& main, double time,
               double impulse) {
  std::array<Spare<MovingBody>, 2> spares;
  const MovingBody& a = bodies.moving(pair.a, spares[0]);
  const MovingBody& b = bodies.moving(pair.b, spares[1]);
  const bool guest_is_a = !is_host(a, b);
  const MovingBody& guest = guest_is_a ? a : b;

  // It moved at its own speed until then, which the solver's leg no longer shows.
  const Vec2 centre = to_world(guest.leg.segment.pose, guest.profile->measures().centroid) +
                      time * bodies.entity(guest_is_a ? pair.a : pair.b).kinetics->velocity;
  return begin_event({a.id, b.id}, time / bodies.rules().dt, centre + surface_arm(main, guest_is_a),
                     main.normal() / length(main.normal()), impulse, main.approach());
}

/// A pair begins at its first impulse or overlap.
void begin_if_touching(const Bodies& bodies, ContactPair& held, PairBlock& block) {
  if (!held.touching && solved_impulse(bodies, held, block) == 0) {
    return;
  }
  block.begins.push_back({held.pair, solved_push(bodies, held, block)});
  held.touching = true;
  for (Contact& contact : block.contacts_of(held)) {
    contact.touching = true;
  }
}

}  // namespace

double solved_impulse(const Bodies& bodies, const ContactPair& held, const PairBlock& block) {
  double sum = 0;
  for (const Constraint& constraint : block.constraints_of(held)) {
    sum += constraint.total_impulse;
  }
  return sum > 0 ? sum / inverse_mass_of(bodies, held.pair) : 0;
}

Event solved_push(const Bodies& bodies, const ContactPair& held, const PairBlock& block) {
  const Constraint& main =
      *std::ranges::max_element(block.constraints_of(held), {}, &Constraint::total_impulse);
  const bool closes = !held.touched_at_start;
  const double time = closes ? closing_time(main, main.first_gap, bodies.rules().dt) : 0;
  Event push = begin_of(bodies, held.pair, main, time, solved_impulse(bodies, held, block));

  const Contact& met = block.contacts[static_cast<std::size_t>(&main - block.constraints.data())];
  name_parts(bodies.profile(held.pair.a), met.piece_a, bodies.profile(held.pair.b), met.piece_b,
             push);
  return push;
}

void take_results(const Bodies& bodies, PairBlock& block) {
  for (const SolverEntry& entry : block.entries) {
    keep_impulses(block.constraints[entry.contact], block.contacts[entry.contact]);
  }
  for (ContactPair& held : block.held) {
    if (!held.was_touching) {
      begin_if_touching(bodies, held, block);
    }
  }
}

}  // namespace foretick::detail
