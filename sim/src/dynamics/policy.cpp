#include "dynamics/policy.hpp"

namespace foretick::detail {
namespace {

bool is_dynamic(const MovingBody& body) { return body.profile->motion == Motion::dynamic; }

}  // namespace

bool rests_in_solver(const MovingBody& a, const MovingBody& b, const PairTerms& terms,
                     const Closing& closing, bool touching, const Rules& rules) {
  if (touching) {
    const double rebound = closing.restitution * closing.approach;
    return rebound <= terms.settling || rebound <= least_rebound(a, b, closing.restitution, rules);
  }
  // Partly elastic neighbours are watched too, or a wall of them would never count as a crowd.
  if (closing.restitution < 1 && closing.approach <= 0) {
    return true;
  }
  // One that arrives fast is left to the sweep, which finds its exact time.
  const bool is_slow = closing.approach <= terms.settling ||
                       closing.approach * rules.dt <= closing.gap ||
                       (terms.either_rests && !outruns_margin(terms, closing.approach, rules));
  return is_slow && rests(a, b, closing.restitution, closing.normal, closing.approach, rules);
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
  // A body that waits is a wall to others, but must not hold up a crowd, unless one holds the
  // other.
  const MovingBody& other = is_pushable(a) ? a : b;
  return is_pushable(other) &&
         (other.leg.company != Company::crowd || may_be_container(*a.profile, true) ||
          may_be_container(*b.profile, true));
}

bool may_sink(const MovingBody& a, const MovingBody& b, Relation relation, const Rules& rules) {
  return relation.touching || (relation.solved && !may_bounce_in_contact(a, b, rules)) ||
         (a.leg.cohort != no_cohort && b.leg.cohort != no_cohort);
}

}  // namespace foretick::detail
