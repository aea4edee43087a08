#include "dynamics/policy.hpp"

namespace foretick::detail {
namespace {

bool is_dynamic(const MovingBody& body) { return body.profile->motion == Motion::dynamic; }

/// Whether the solver also has whatever else the body is about to meet, so that a contact cannot
/// reach it through a thin wall.
bool is_wholly_solved(const MovingBody& body) {
  return !is_dynamic(body) || body.leg.company == Company::crowd ||
         (body.leg.company == Company::few && body.profile->restitution == 0);
}

}  // namespace

PairTerms::PairTerms(const MovingBody& a, const MovingBody& b, const Rules& rules)
    : restitution(restitution_of(a, b)),
      thickness(thickness_of(a, b)),
      touching_depth(tolerances_of_touching * tolerance_of(a, b)),
      contact_margin(contact_margin_of(a, b, rules)),
      near_margin(touching_depth),
      settling(settling_speed(a, b, rules)),
      either_rests(a.leg.skin > 0 || b.leg.skin > 0),
      either_is_jointed(a.leg.is_jointed || b.leg.is_jointed) {
  const Company company = std::max(a.leg.company, b.leg.company);
  is_for_solver =
      either_is_jointed ||
      (company == Company::crowd ? restitution < 1 : company == Company::few && restitution == 0);
  is_in_crowd =
      is_for_solver && company == Company::crowd && is_wholly_solved(a) && is_wholly_solved(b);

  if (either_rests || company != Company::none) {
    near_margin = std::max(near_margin, contact_margin);
  }
  near_margin = std::max(near_margin, 2 * std::min(flock_margin(a.leg, *a.profile, rules),
                                                   flock_margin(b.leg, *b.profile, rules)));
}

double speculative_reach(const PairTerms& terms, bool had_contact, double travel) {
  constexpr double thicknesses_in_a_crowd = 8;
  if (terms.is_in_crowd) {
    return std::min(travel, thicknesses_in_a_crowd * terms.thickness);
  }
  return terms.is_for_solver && had_contact ? std::min(travel, terms.thickness) : 0;
}

bool outruns_margin(const PairTerms& terms, double approach, const Rules& rules) {
  return !terms.is_in_crowd && approach * rules.dt > 4 * terms.contact_margin;
}

bool rests_in_solver(const MovingBody& a, const MovingBody& b, const PairTerms& terms,
                     const Closing& closing, bool touching, const Rules& rules) {
  if (touching) {
    const double rebound = terms.restitution * closing.approach;
    return rebound <= terms.settling || rebound <= least_rebound(a, b, rules);
  }
  // One that arrives fast is left to the sweep, which finds its exact time.
  const bool is_slow = closing.approach <= terms.settling ||
                       closing.approach * rules.dt <= closing.gap ||
                       (terms.either_rests && !outruns_margin(terms, closing.approach, rules));
  return is_slow && rests(a, b, closing.normal, closing.approach, rules);
}

double restitution_in_solver(const MovingBody& a, const MovingBody& b, const PairTerms& terms,
                             double approach, const Rules& rules) {
  // A jointed body that is not closing in yet may be struck from behind, as in Newton's cradle.
  if (terms.either_is_jointed && approach <= terms.settling / 2 && terms.restitution == 1) {
    return 1;
  }
  const double rebound = terms.restitution * approach;
  return terms.is_for_solver && rebound > terms.settling && rebound > least_rebound(a, b, rules)
             ? terms.restitution
             : 0;
}

bool is_swept(const MovingBody& a, const MovingBody& b, Relation relation) {
  if (relation.exempt || (a.leg.cohort != no_cohort && a.leg.cohort == b.leg.cohort)) {
    return false;
  }
  if (is_pushable(a) && is_pushable(b)) {
    return true;
  }
  if (!is_dynamic(a) || !is_dynamic(b)) {
    return (is_dynamic(a) ? a : b).leg.kind != LegKind::pinned;
  }
  // A body that waits is a wall to others, but must not hold up a crowd.
  const MovingBody& other = is_pushable(a) ? a : b;
  return is_pushable(other) && other.leg.company != Company::crowd;
}

bool may_sink(const MovingBody& a, const MovingBody& b, Relation relation) {
  return relation.touching || relation.solved ||
         (a.leg.cohort != no_cohort && b.leg.cohort != no_cohort);
}

}  // namespace foretick::detail
