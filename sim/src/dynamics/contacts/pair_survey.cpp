#include "dynamics/contacts/pair_survey.hpp"

#include <algorithm>

#include "dynamics/contacts/arrival.hpp"
#include "dynamics/contacts/culling.hpp"
#include "dynamics/contacts/ghost_contacts.hpp"
#include "dynamics/contacts/inheritance.hpp"
#include "dynamics/contacts/one_way.hpp"
#include "dynamics/contacts/pair_frame.hpp"
#include "dynamics/contacts/rolling.hpp"

namespace foretick::detail {
namespace {

Vec2 lean_of(EntityId id) {
  return {unit_fraction(digest_of(id, 1, 0)), unit_fraction(digest_of(id, 0, 1))};
}

/// The survey of one solid pair, or of a character and its footing.
class SolidSurvey {
 public:
  SolidSurvey(const SurveyInput& input, const MovingBody& a, const MovingBody& b,
              std::span<const Contact> stored, ContactPair& held, PairBlock& block)
      : input_(input),
        rules_(input.bodies.rules()),
        a_(a),
        b_(b),
        terms_(a, input.bodies.terms(held.pair.a, a), b, input.bodies.terms(held.pair.b, b),
               rules_),
        stored_(stored),
        held_(held),
        block_(block) {}

  /// Appends the pair's contacts, if any, and returns a distance that it starts no closer than.
  double run() {
    if (!keep_manifolds()) {
      make_manifolds();
    }
    held_.count = static_cast<std::uint32_t>(block_.contacts.size()) - held_.first;
    held_.was_touching = held_.was_touching && gap_ <= terms_.contact_margin && held_.count > 0;

    // A character stops a hair short of what it meets.
    const double touching_gap = held_.solid ? 0 : std::max(a_.leg.skin, b_.leg.skin);
    held_.touching = held_.was_touching || (gap_ < touching_gap && held_.count > 0);
    held_.touched_at_start = held_.touching;
    if (held_.solid && held_.count > 0) {
      offer_to_solver();
    }
    return least_gap_;
  }

 private:
  /// A manifold is kept until a point of the guest has moved by this share of a thickness. That is
  /// within every margin, so no piece that it leaves out can have come into touch. A point on a
  /// curve moves as that rolls, which shows unless it is in a crowd.
  [[nodiscard]] double kept_drift() const {
    if (a_.profile->measures().is_curved || b_.profile->measures().is_curved) {
      return terms_.is_in_crowd ? 0.01 : 0;
    }
    return 0.04;
  }

  bool keep_manifolds() {
    if (stored_.empty() || stored_.front().shapes == 0) {
      return false;
    }
    const PairFrame frame(a_, b_);
    const double drift = frame.drift_since(stored_.front());
    if (stored_.front().shapes != frame.shapes() || !(drift <= kept_drift() * terms_.thickness) ||
        !(is_whole(stored_.front()) || relative_travel(a_, b_, rules_) <= terms_.contact_margin)) {
      return false;
    }

    for (const Contact& last : stored_) {
      Contact& contact = *new (room_at_end(block_.contacts)) Contact(last);
      contact.carried = 0;
      Constraint& constraint = *static_cast<Constraint*>(room_at_end(block_.constraints));
      frame.constrain(contact, terms_.touching_depth, constraint);
      gap_ = std::min(gap_, double{constraint.gap()});
      contact.overlap = inherited_overlap(constraint, &last, terms_, rules_.dt);
    }
    if (gap_ > terms_.near_margin) {
      drop_contacts();
      return false;
    }
    least_gap_ = std::min(gap_ - drift, 0.0);
    return true;
  }

  /// Whether a manifold has every point that the pair could come to touch at.
  [[nodiscard]] bool is_whole(const Contact& contact) const {
    const bool has_disc = a_.profile->measures().is_disc || b_.profile->measures().is_disc;
    return (contact.count == 2 || has_disc) && a_.profile->geometry.is_one_piece() &&
           b_.profile->geometry.is_one_piece();
  }

  void drop_contacts() {
    block_.contacts.resize(held_.first);
    block_.constraints.resize(held_.first);
    gap_ = infinity;
  }

  void make_manifolds() {
    if (stored_.empty() && !rules_.torus && !is_wall(b_.id)) {
      least_gap_ = gap_if_clear(a_, b_, terms_.near_margin, rules_.dt);
      if (least_gap_ > 0) {
        return;
      }
    }
    const bool looks_ahead = held_.solid && terms_.is_for_solver;
    const double travel = looks_ahead ? relative_travel(a_, b_, rules_) : 0;
    const double reach = speculative_reach(terms_, !stored_.empty(), travel);

    least_gap_ = infinity;
    bool has_image = false;
    for_each_image(a_, b_, {}, terms_.near_margin + reach, rules_,
                   [&](const MovingBody& image, Vec2 shift) {
                     has_image = true;
                     add_manifolds(image, shift, reach);
                   });
    if (rules_.torus) {
      least_gap_ = std::min(has_image ? least_gap_ : infinity, terms_.near_margin + reach);
    }

    const bool has_contacts = block_.contacts.size() > held_.first;
    if (has_contacts && !are_trusted(reach)) {
      drop_contacts();
    }
    if (looks_ahead && block_.contacts.size() == held_.first &&
        (travel > reach || !terms_.is_in_crowd) && travel >= least_gap_) {
      add_arrival();
    }
  }

  [[nodiscard]] bool are_trusted(double reach) const {
    // The grid may or may not list a pair whose footprints do not quite meet.
    if (gap_ > terms_.near_margin) {
      return footprints_meet(a_, b_, rules_);
    }
    const auto is_too_fast = [&](const Constraint& constraint) {
      return outruns_margin(terms_, constraint.approach(), rules_);
    };
    return reach > 0 || gap_ < 0 || !held_.solid || !terms_.is_for_solver ||
           std::ranges::none_of(std::span(block_.constraints).subspan(held_.first), is_too_fast);
  }

  /// Discs on one point have no normal. Each id leans its own way, so a crowd bursts all round.
  [[nodiscard]] Pose pose_to_part_from(const MovingBody& image) const {
    Pose pose = image.leg.segment.pose;
    if (pose.position == a_.leg.segment.pose.position && a_.profile->measures().is_disc &&
        b_.profile->measures().is_disc) {
      pose.position += terms_.touching_depth * (lean_of(b_.id) - lean_of(a_.id));
    }
    return pose;
  }

  /// Leaves in the block's scratch the manifolds that can push, and gives what `collide` does.
  double find_manifolds(const MovingBody& a, const MovingBody& b, const Pose& pose_b,
                        double margin) {
    std::vector<Manifold>& manifolds = block_.manifolds;
    manifolds.clear();
    const double gap =
        collide({&a.profile->geometry, a.leg.segment.pose}, {&b.profile->geometry, pose_b}, margin,
                manifolds, {*a.profile, *b.profile, Sieve::Keeps::harmless});
    if (is_one_way(a, b)) {
      // Deeper than this in a one-way face, a body is passing through it.
      const double deepest = are_touching(stored_)
                                 ? std::max(terms_.contact_margin, terms_.thickness / 2)
                                 : terms_.contact_margin;
      std::erase_if(manifolds, [&](const Manifold& manifold) {
        return !meets_solid_face(a, b, gap_of(manifold), a.leg.segment.start, deepest);
      });
    }
    if (manifolds.size() > 1 && held_.solid) {
      drop_inner_edges(a, b, manifolds);
    }
    return gap;
  }

  void add_manifolds(const MovingBody& image, Vec2 shift, double reach) {
    const double margin = terms_.near_margin + reach;
    const PairFrame frame(a_, image);
    least_gap_ = std::min(least_gap_, find_manifolds(a_, image, pose_to_part_from(image), margin));
    const std::uint32_t shapes =
        shift == Vec2{} && !is_one_way(a_, b_) && kept_drift() > 0 ? frame.shapes() : 0;
    for (Manifold& manifold : block_.manifolds) {
      if (reach == 0 || keep_points_in_reach(frame, manifold)) {
        add_contact(frame, manifold, shift, 0).shapes = shapes;
      }
    }
  }

  /// Returns whether any is left.
  [[nodiscard]] bool keep_points_in_reach(const PairFrame& frame, Manifold& manifold) const {
    const Segment& a = a_.leg.segment;
    const Segment& b = b_.leg.segment;
    const double lookahead = may_speculate(terms_, manifold.is_on_face) ? rules_.dt : 0;
    const auto is_in_reach = [&](const ManifoldPoint& point) {
      const double approach = dot(a.velocity - b.velocity, manifold.normal) +
                              a.spin * cross(frame.arm_a(point.point), manifold.normal) -
                              b.spin * cross(frame.arm_b(point.point), manifold.normal);
      return point.separation <= terms_.near_margin + std::max(approach, 0.0) * lookahead;
    };
    if (manifold.count == 2 && !is_in_reach(manifold.points[1])) {
      manifold.count = 1;
    } else if (manifold.count == 2 && !is_in_reach(manifold.points[0])) {
      manifold.points[0] = manifold.points[1];
      manifold.count = 1;
    }
    return manifold.count == 2 || is_in_reach(manifold.points[0]);
  }

  /// Gives the solver the manifolds with which the pair will meet later in the tick, as gaps that
  /// close just then.
  [[gnu::noinline]] void add_arrival() {
    const std::optional<Arrival> arrival = find_arrival(input_, held_.pair, block_);
    if (!arrival) {
      return;
    }
    const PairFrame frame(arrival->a, arrival->b);
    const double margin = std::max(terms_.contact_margin, terms_.thickness / 2);
    (void)find_manifolds(arrival->a, arrival->b, arrival->b.leg.segment.pose, margin);
    for (const Manifold& manifold : block_.manifolds) {
      add_contact(frame, manifold, arrival->shift, arrival->a.leg.segment.start);
    }
  }

  /// `time` is that of the frame.
  Contact& add_contact(const PairFrame& frame, const Manifold& manifold, Vec2 shift, double time) {
    Contact& contact = *new (room_at_end(block_.contacts)) Contact{a_.id, b_.id};
    Constraint& constraint = *static_cast<Constraint*>(room_at_end(block_.constraints));
    frame.record(manifold, contact);
    if (manifold.count == 1 && (has_rolling_curve(a_) || has_rolling_curve(b_))) {
      contact.points[0].lever += static_cast<float>(rolling_lead(frame, manifold, rules_.dt));
    }
    frame.constrain(contact, terms_.touching_depth, constraint);
    if (time > 0) {
      trace_back(a_, b_, time, constraint);
    }

    const Contact* last = find_predecessor(stored_, contact);
    contact.overlap = inherited_overlap(constraint, last, terms_, rules_.dt);
    if (last != nullptr) {
      inherit_impulses(*last, contact);
    }
    gap_ = std::min(gap_, double{constraint.gap()});
    if (is_disc_at_corner(a_, b_, manifold) && constraint.gap() > 0) {
      constraint.separation.fill(constraint.gap() + static_cast<float>(leeway_at_corner(
                                                        frame, manifold, rules_.dt - time)));
    }
    if (rules_.torus) [[unlikely]] {
      block_.shifts.resize(block_.contacts.size());
      block_.shifts.back() = shift;
    }
    return contact;
  }

  void offer_to_solver() {
    const Bodies& bodies = input_.bodies;
    const Pair pair = held_.pair;
    held_.firm = held_.was_touching && !terms_.is_for_solver && is_pressed_without_gravity();
    held_.is_plain = bodies.is_awake(pair.a) && bodies.is_awake(pair.b) &&
                     a_.profile->inverse_mass > 0 && b_.profile->inverse_mass > 0;
    if (!held_.is_plain && !input_.as_if_awake &&
        (is_dynamic_sleeper(bodies, pair.a) || is_dynamic_sleeper(bodies, pair.b))) {
      return;
    }

    for (std::uint32_t index = held_.first; index < block_.contacts.size(); ++index) {
      Constraint& constraint = block_.constraints[index];
      const Contact& contact = block_.contacts[index];
      const Material material = material_between(a_, contact.piece_a, b_, contact.piece_b, rules_);
      const Closing closing{constraint.normal(), constraint.gap(), constraint.approach(),
                            material.restitution};
      const bool is_held = terms_.is_for_solver || held_.firm ||
                           rests_in_solver(a_, b_, terms_, closing, held_.touching, rules_);
      if (is_held && constraint.is_in_range()) {
        set_surface(material, constraint);
        add_entry(index, closing);
      }
    }
  }

  void set_surface(const Material& material, Constraint& constraint) {
    constraint.friction = static_cast<float>(material.friction);
    constraint.rolling_arm = 0;
    if (material.rolling_resistance > 0) [[unlikely]] {
      constraint.rolling_arm =
          static_cast<float>(rolling_arm(a_, b_, constraint, material.rolling_resistance));
    }
    if (material.surface_speed != 0 && material.friction > 0) [[unlikely]] {
      constraint.tangent.speed += static_cast<float>(material.surface_speed);
      block_.on_belts.push_back(held_.pair);
    }
  }

  void add_entry(std::uint32_t index, const Closing& closing) {
    const Contact& contact = block_.contacts[index];
    Constraint& constraint = block_.constraints[index];
    constraint.parting_speed = static_cast<float>(6 * terms_.thickness + 2 * terms_.settling);
    constraint.restitution = static_cast<float>(restitution_in_solver(terms_, closing, rules_));
    constraint.first_gap = static_cast<float>(closing.gap);
    constraint.overlap = contact.overlap;
    constraint.tangent.impulse = contact.friction_impulse;
    for (std::size_t i = 0; i < 2; ++i) {
      constraint.separation[i] += contact.overlap;
      constraint.points[i].impulse = contact.points[i].impulse;
    }

    held_.solved = true;
    if (!held_.is_plain || is_buried_in_pieces(contact)) {
      note_floor(index);
    }
    new (room_at_end(block_.entries))
        SolverEntry{held_.pair, index, {constraint, rules_.dt, rules_.up}};
  }

  [[nodiscard]] bool is_buried_in_pieces(const Contact& contact) const {
    return is_buried(contact.overlap, terms_.thickness) &&
           !(is_host(a_, b_) ? a_ : b_).profile->geometry.is_one_piece();
  }

  void note_floor(std::uint32_t index) {
    const bool floor_is_a = held_.is_plain ? is_host(a_, b_) : a_.profile->inverse_mass == 0;
    block_.floors.push_back(
        {floor_is_a ? held_.pair.b : held_.pair.a,
         static_cast<std::uint32_t>(block_.entries.size()),
         static_cast<std::uint32_t>(block_.held.size() - 1),
         rules_.torus && block_.contacts[index].shapes == 0 ? block_.shifts[index] : Vec2{}});
  }

  /// With no gravity to set a speed below which they rest, a few bodies that are pressed together
  /// would chatter for ever. So a pair that has just stuck, or that bore a load in the last tick,
  /// stays at rest.
  [[nodiscard]] bool is_pressed_without_gravity() const {
    const auto bore_load = [](const Contact& contact) {
      return contact.piece_a == no_index ||
             contact.points[0].impulse + contact.points[1].impulse > 0;
    };
    return terms_.restitution > 0 && terms_.restitution < 1 && terms_.settling == 0 &&
           std::ranges::any_of(stored_, bore_load);
  }

  const SurveyInput& input_;
  const Rules& rules_;
  const MovingBody& a_;
  const MovingBody& b_;
  const PairTerms terms_;
  std::span<const Contact> stored_;
  ContactPair& held_;
  PairBlock& block_;

  double gap_ = infinity;  // Of the contacts so far.
  double least_gap_ = 0;   // Of all pieces.
};

/// Rounds down, and to a number that is not infinite.
float float_below(double value) {
  constexpr double most = 1e30;
  return static_cast<float>(std::min(value - 1e-6 * std::abs(value), most));
}

}  // namespace

CandidateNote survey_pair(const SurveyInput& input, Pair pair, std::span<const Contact> stored,
                          PairBlock& block) {
  const Bodies& bodies = input.bodies;
  std::array<Spare<MovingBody>, 2> spares;
  const MovingBody& a = bodies.moving(pair.a, spares[0]);
  const MovingBody& b = bodies.moving(pair.b, spares[1]);
  const bool had_begun = are_touching(stored);
  const PairKind kind = kind_of(a, b);
  const bool is_footing =
      kind == PairKind::footing ||
      ((a.profile->acts || b.profile->acts) && is_ridden(bodies, pair) && !is_borne(bodies, pair));
  ContactPair& held = *new (room_at_end(block.held))
                          ContactPair{.pair = pair,
                                      .first = static_cast<std::uint32_t>(block.contacts.size()),
                                      .was_touching = had_begun,
                                      .solid = kind == PairKind::solid && !is_footing};

  double gap = 0;
  if (held.solid || is_footing) {
    gap = had_begun || !is_deadly(a, b) ? SolidSurvey(input, a, b, stored, held, block).run() : 0;
  } else if (had_begun && !starts_apart(a, b, bodies.rules())) {
    block.contacts.push_back({a.id, b.id});
    block.constraints.emplace_back();
    held.count = 1;
    held.touching = true;
  } else {
    held.was_touching = false;
  }

  if (had_begun && !held.was_touching) {
    report_end({a.id, b.id}, 0, block.ends);
  }
  if (!held.touching && !held.solved) {
    block.contacts.resize(held.first);
    block.constraints.resize(held.first);
    block.held.pop_back();
    return {float_below(gap), CandidateNote::not_held};
  }

  for (Contact& contact : block.contacts_of(held)) {
    contact.touching = held.touching;
  }
  if (held.solved && (a.profile->reports_impacts || b.profile->reports_impacts)) [[unlikely]] {
    block.gauged.push_back(static_cast<std::uint32_t>(block.held.size() - 1));
  }
  block.still_touching += held.was_touching && !is_wall(b.id) ? 1U : 0U;
  if (stored.empty()) {
    block.links.push_back({a.id, b.id});
  }
  return {float_below(gap), static_cast<std::uint32_t>(block.held.size() - 1)};
}

}  // namespace foretick::detail
