#pragma once

// Which solid pairs go to the solver, and which meet in impacts at their true times.
//
//                          both in free flight   either has contacts   either is in a crowd
//   no restitution         impact                solver                solver
//   some                   impact                impact, or rests      solver
//   perfectly elastic      impact                impact, or rests      impact, or rests
//
// A pair with a jointed body always goes to the solver, which alone knows its mechanism's mass.
// So does one with a character that has a weight or a limit to its force.
//
// A pair rests, in the solver, if its rebound would be too slow to be worth an event.

#include "dynamics/bodies/pairing.hpp"

namespace foretick::detail {

/// A group of this many bodies is a crowd. A snooker rack is not, so its break stays exact.
inline constexpr std::uint32_t crowd_size = 24;

inline Company company_of(const MovingBody& a, const MovingBody& b) {
  return std::max(a.leg.company, b.leg.company);
}

/// Whether the solver takes a pair however fast it meets.
inline bool is_solver_pair(const MovingBody& a, const MovingBody& b, double restitution) {
  if (a.leg.is_jointed || b.leg.is_jointed || a.leg.has_limbs || b.leg.has_limbs) {
    return true;
  }
  const Company company = company_of(a, b);
  return company == Company::crowd ? restitution < 1 : company == Company::few && restitution == 0;
}

/// Whether the solver also has whatever else the body is about to meet, so that a contact cannot
/// reach it through a thin wall.
inline bool is_wholly_solved(const MovingBody& body, const Rules& rules) {
  return body.leg.company == Company::crowd || body.profile->motion != Motion::dynamic ||
         (body.leg.company == Company::few && most_restitution(*body.profile, rules) == 0);
}

/// What the choices below read of a solid pair, as the tick begins.
struct PairTerms {
  [[gnu::always_inline]] PairTerms(const MovingBody& a, const BodyTerms& of_a, const MovingBody& b,
                                   const BodyTerms& of_b, const Rules& rules)
      : restitution(restitution_of(a, b, rules)),
        thickness(std::min(of_a.thickness, of_b.thickness)),
        touching_depth(tolerances_of_touching * tolerance_of(a, b)),
        contact_margin(std::min(of_a.contact_margin, of_b.contact_margin)),
        near_margin(std::max({touching_depth, leans(a.leg) || leans(b.leg) ? contact_margin : 0,
                              2 * std::min(of_a.flock_margin, of_b.flock_margin)})),
        settling(std::max(of_a.settling, of_b.settling)),
        either_rests(a.leg.skin > 0 || b.leg.skin > 0),
        both_are_jointed(a.leg.is_jointed && b.leg.is_jointed),
        is_for_solver(is_solver_pair(a, b, restitution)),
        is_in_crowd(is_for_solver && company_of(a, b) == Company::crowd &&
                    is_wholly_solved(a, rules) && is_wholly_solved(b, rules)) {}

  double restitution;     ///< The greatest of any of their pieces.
  double thickness;       ///< Of the thinner of those that can be stopped.
  double touching_depth;  ///< Within this, the two merely touch.
  double contact_margin;  ///< A pair that touches must move this far off to part.
  double near_margin;     ///< Pieces this near get a contact, even if they do not close in.
  double settling;        ///< See `settling_speed`.
  bool either_rests;
  bool both_are_jointed;

  bool is_for_solver;  ///< See `is_solver_pair`.

  /// Whether that is because the two are deep in a crowd. They may then be taken to close in
  /// along the normal that they start with, and to be pressed, not placed, into each other.
  bool is_in_crowd;
};

/// How far beyond its margin a pair gets speculative contacts, if it may cover `travel` in the
/// tick. One that meets from further off is found by a sweep, which takes no near miss for a hit.
[[nodiscard]] inline double speculative_reach(const PairTerms& terms, bool had_contact,
                                              double travel) {
  constexpr double thicknesses_in_a_crowd = 8;
  if (terms.is_in_crowd) {
    return std::min(travel, thicknesses_in_a_crowd * terms.thickness);
  }
  return terms.is_for_solver && had_contact ? std::min(travel, terms.thickness) : 0;
}

/// Whether a manifold within that reach does. The normal at a corner turns as a body passes it, and
/// would kick one that only comes near.
[[nodiscard]] inline bool may_speculate(const PairTerms& terms, bool is_on_face) {
  return is_on_face || terms.is_in_crowd;
}

/// Whether a new manifold that closes this fast is too fast to be trusted without that sweep.
[[nodiscard]] inline bool outruns_margin(const PairTerms& terms, double approach,
                                         const Rules& rules) {
  return !terms.is_in_crowd && approach * rules.dt > 4 * terms.contact_margin;
}

/// How one manifold stands.
struct Closing {
  Vec2 normal{};
  double gap = 0;
  double approach = 0;
  double restitution = 0;
};

/// For a pair that is not `is_for_solver`: whether a manifold rests all the same.
[[nodiscard]] bool rests_in_solver(const MovingBody& a, const MovingBody& b, const PairTerms& terms,
                                   const Closing& closing, bool touching, const Rules& rules);

/// The restitution that the solver applies to one of its manifolds.
[[nodiscard]] inline double restitution_in_solver(const PairTerms& terms, const Closing& closing,
                                                  const Rules& rules) {
  // Two that hang side by side may yet be struck from behind, as in Newton's cradle.
  if (terms.both_are_jointed && !terms.is_in_crowd) {
    return closing.restitution;
  }
  const double least = least_rebound(terms.settling, terms.contact_margin, rules);
  return terms.is_for_solver && closing.restitution * closing.approach > least ? closing.restitution
                                                                               : 0;
}

/// Whether a body may hold others behind walls that they could cross in a tick. In a crowd, where
/// sweeps are dear, only a very thin one is taken for that.
[[nodiscard]] inline bool may_be_container(const Profile& profile, bool is_in_crowd) {
  constexpr double thicknesses_of_a_shell = 6;
  return !profile.geometry.is_one_piece() &&
         (!is_in_crowd ||
          profile.measures().reach > thicknesses_of_a_shell * profile.measures().thickness);
}

/// Whether a member of a group of this size joins its cohort. Only sweeps find what a sensor meets.
[[nodiscard]] inline bool joins_cohort(const Profile& profile, std::uint32_t group_size,
                                       const Rules& rules) {
  const double restitution = most_restitution(profile, rules);
  const bool is_in_crowd = group_size >= crowd_size;
  return (restitution == 0 || (restitution < 1 && is_in_crowd)) && !profile.sensor &&
         !may_be_container(profile, is_in_crowd);
}

/// Whether it stays there once an impact has taken it off the leg that the solver gave it. In a
/// crowd, sweeping its neighbours would pass that impact on without end.
[[nodiscard]] inline bool keeps_cohort(Company company) { return company == Company::crowd; }

/// What has passed between two bodies so far.
struct Relation {
  bool touching = false;  ///< They have had a `begin`, and no `end` since.
  bool firm = false;      ///< They are pressed together, and do not bounce.
  bool solved = false;    ///< The solver held them apart in this tick.
  bool exempt = false;    ///< One rides on the other, or is on its way out of it.
  double since = 0;       ///< When that last changed.
  bool struck = false;    ///< A deadly part has had its one hit of this tick.
};

/// Whether a solid pair that no hit rule applies to has impacts at all.
[[nodiscard]] bool is_swept(const MovingBody& a, const MovingBody& b, Relation relation);

/// Whether a solid pair may sink into each other a little before that counts as an impact, since
/// the solver will see to it in the next tick. One that is struck hard enough still bounces at
/// once.
[[nodiscard]] bool may_sink(const MovingBody& a, const MovingBody& b, Relation relation,
                            const Rules& rules);

/// Whether a pair that may sink can be struck hard enough for that. In a crowd the solver has its
/// bounces, unless it is perfectly elastic.
[[nodiscard]] inline bool may_bounce_in_contact(const MovingBody& a, const MovingBody& b,
                                                const Rules& rules) {
  const double restitution = restitution_of(a, b, rules);
  return restitution == 1 || (restitution > 0 && company_of(a, b) != Company::crowd);
}

/// A body's impacts so far in the tick.
struct ImpactCount {
  /// A body that is spent stops, or rides on what strikes it, until the next tick.
  [[nodiscard]] bool is_spent() const { return legs >= most_legs || stops >= most_stops; }

  /// One that has changed carriers too often is pinned.
  [[nodiscard]] bool is_crushed() const { return carriers > most_carriers; }

  /// Partly elastic bodies can meet infinitely often in a finite time. One that has been struck
  /// this often rests instead, and counts as one of a crowd in the next tick.
  [[nodiscard]] bool is_collapsing() const { return losses >= losses_of_a_collapse; }

  std::uint32_t legs = 0;      ///< That it has started since its first.
  std::uint32_t losses = 0;    ///< Bounces that were not perfectly elastic.
  std::uint32_t stops = 0;     ///< Impacts without a bounce.
  std::uint32_t carriers = 0;  ///< Impacts since it was spent.

 private:
  static constexpr std::uint32_t most_legs = 128;
  static constexpr std::uint32_t losses_of_a_collapse = 16;
  static constexpr std::uint32_t most_stops = 6;
  static constexpr std::uint32_t most_carriers = 8;
};

/// Whether a body meets its cargo as a kinematic one would. A jointed container's mass is that of
/// its mechanism, which the solver has reckoned with already.
[[nodiscard]] inline bool holds_firm(const MovingBody& container, const MovingBody& cargo) {
  return container.leg.is_jointed && !cargo.leg.is_jointed && is_pushable(cargo) &&
         may_be_container(*container.profile, false);
}

/// Whether a spent body keeps to its path when it meets `other`, so that no speck holds up a
/// boulder.
[[nodiscard]] inline bool ploughs_through(const MovingBody& spent, const MovingBody& other) {
  constexpr double least_mass_ratio = 4;
  return is_pushable(other) && !holds_firm(other, spent) &&
         other.profile->inverse_mass > least_mass_ratio * spent.profile->inverse_mass;
}

/// An overlap that comes and goes more often than this in one tick stays as it is until the next.
inline constexpr std::uint32_t max_changes_of_a_pair = 4096;

/// Impacts within this time of each other are one. It is wider than the error of a sweep.
[[nodiscard]] inline double instant_of(const Rules& rules) { return 1e-6 * rules.dt; }

}  // namespace foretick::detail
