#include "dynamics/contacts/survey.hpp"

#include <algorithm>

#include "dynamics/contacts/culling.hpp"
#include "dynamics/contacts/one_way.hpp"
#include "dynamics/contacts/rolling.hpp"
#include "state/flood.hpp"

namespace foretick::detail {
namespace {

double deepest_separation(const SolverContact& contact) {
  return std::min(contact.points[0].separation, contact.points[contact.count - 1].separation);
}

Vec2 lean_of(EntityId id) {
  return {unit_fraction(digest_of(id, 1, 0)), unit_fraction(digest_of(id, 0, 1))};
}

constexpr auto pieces_in = [](const auto& contact) {
  return std::pair(contact.piece_a, contact.piece_b);
};

/// The survey of one solid pair, or of a character and its footing.
class SolidSurvey {
 public:
  SolidSurvey(const Bodies& bodies, const MovingBody& a, const MovingBody& b,
              std::span<const Contact> stored, PairBlock& block)
      : bodies_(bodies),
        rules_(bodies.rules()),
        a_(a),
        b_(b),
        stored_(stored),
        is_stored_in_order_(std::ranges::is_sorted(stored, {}, pieces_in)),
        block_(block),
        touching_depth_(tolerances_of_touching * tolerance_of(a, b)),
        margin_(least_of_dynamic(
            a, b, [&](const Profile& profile) { return contact_margin(profile, rules_); })),
        thickness_(thickness_of(a, b)),
        settling_(settling_speed(a, b, rules_)),
        either_rests_(a.leg.skin > 0 || b.leg.skin > 0) {}

  /// Returns whether the pair is held.
  bool fill(Hold& hold) {
    add_manifolds(hold.pair);
    const auto manifolds = std::span(block_.manifolds).subspan(hold.first_manifold);
    if (manifolds.empty()) {
      return false;
    }

    double separation = infinity;
    for (const HeldManifold& manifold : manifolds) {
      separation = std::min(separation, deepest_separation(manifold.contact));
    }
    hold.touching = hold.was_touching || separation < 0;
    hold.clearance = separation;
    hold.manifold_count = static_cast<std::uint32_t>(manifolds.size());
    if (!hold.solid) {
      // A character stops a hair short of what it meets.
      hold.touching = hold.touching || separation < std::max(a_.leg.skin, b_.leg.skin);
      return hold.touching;
    }

    hold.firm = hold.was_touching && is_pressed_without_gravity();

    // A sleeper's own supports are not in this tick's solve, so it is met by impacts alone.
    const bool wakes_sleeper = is_sleeper(hold.pair.a) || is_sleeper(hold.pair.b);
    for (HeldManifold& manifold : manifolds) {
      manifold.for_solver = !wakes_sleeper && (hold.firm || suits_solver(manifold, hold.touching));
    }
    return hold.touching || std::ranges::any_of(manifolds, &HeldManifold::for_solver);
  }

 private:
  [[nodiscard]] bool is_sleeper(Body body) const {
    return !bodies_.is_awake(body) && bodies_.profile(body).motion == Motion::dynamic;
  }

  /// With no gravity to set a speed below which they rest, bodies in a crowd would chatter for
  /// ever. So a pair that has just stuck, or that bore a load in the last tick, stays at rest.
  [[nodiscard]] bool is_pressed_without_gravity() const {
    const auto bore_load = [](const Contact& contact) {
      return contact.piece_a == no_index ||
             contact.impulses[0].normal + contact.impulses[1].normal > 0;
    };
    const double restitution = restitution_of(a_, b_);
    return restitution > 0 && restitution < 1 && settling_ == 0 &&
           std::ranges::any_of(stored_, bore_load);
  }

  /// A contact that arrives fast is left to the sweep, which finds its exact time.
  [[nodiscard]] bool suits_solver(const HeldManifold& manifold, bool touching) const {
    if (touching) {
      const double rebound = restitution_of(a_, b_) * manifold.approach;
      return rebound <= settling_ || rebound <= least_rebound(a_, b_, rules_);
    }
    const double closing = 4 * margin_ / rules_.dt / mass_ratio(a_, b_);
    const double fastest = either_rests_ ? std::max(settling_, closing) : settling_;
    return manifold.approach <= fastest &&
           rests(a_, b_, manifold.contact.normal, manifold.approach, rules_);
  }

  /// Deeper than this in a one-way face, a body is passing through it.
  [[nodiscard]] double deepest_landing() const {
    return stored_.empty() ? margin_ : std::max(margin_, thickness_ / 2);
  }

  /// Discs on one point have no normal. Each id leans its own way, so a crowd bursts all round.
  [[nodiscard]] Pose pose_to_part_from(const MovingBody& image) const {
    Pose pose = image.leg.segment.pose;
    if (pose.position == a_.leg.segment.pose.position && a_.profile->measures().is_disc &&
        b_.profile->measures().is_disc) {
      pose.position += touching_depth_ * (lean_of(b_.id) - lean_of(a_.id));
    }
    return pose;
  }

  void add_manifolds(Pair pair) {
    const double margin = either_rests_ ? std::max(margin_, touching_depth_) : touching_depth_;
    for_each_image(a_, b_, {}, margin, rules_, [&](const MovingBody& image, Vec2 shift) {
      block_.scratch.clear();
      collide({&a_.profile->geometry, a_.leg.segment.pose},
              {&b_.profile->geometry, pose_to_part_from(image)}, margin, block_.scratch);
      for (const Manifold& manifold : block_.scratch) {
        if (is_one_way(a_, b_) &&
            !meets_solid_face(a_, image, gap_of(manifold), 0, deepest_landing())) {
          continue;
        }
        HeldManifold& held = *new (room_at_end(block_.manifolds)) HeldManifold;
        held.contact.a = pair.a;
        held.contact.b = pair.b;
        held.shift = shift;
        describe(manifold, image, held);
        lead_rolling_point(a_, image, manifold, rules_.dt, held.contact);
        carry_over(held);
      }
    });
  }

  void describe(const Manifold& manifold, const MovingBody& image, HeldManifold& held) const {
    const Centres centres(a_, image, 0);
    held.piece_a = manifold.piece_a;
    held.piece_b = manifold.piece_b;
    held.point = centres.origin + manifold.points[0].point;
    held.approach = -infinity;

    SolverContact& contact = held.contact;
    contact.normal = manifold.normal;
    contact.friction = friction_of(a_, b_);
    contact.parting_speed = 6 * thickness_ + 2 * settling_;
    contact.count = manifold.count;
    for (std::uint32_t i = 0; i < manifold.count; ++i) {
      const ManifoldPoint& point = manifold.points[i];
      const bool merely_touches = std::abs(point.separation) <= touching_depth_;
      contact.points[i].arm_a = point.point - centres.a;
      contact.points[i].arm_b = point.point - centres.b;
      contact.points[i].separation = merely_touches ? 0 : point.separation;
      held.features[i] = point.feature;
      held.approach = std::max(held.approach,
                               approach_speed(a_, image, centres, point.point, manifold.normal, 0));
    }
  }

  /// How much of a depth comes from being placed there, and not from being pressed there. Under
  /// gravity it only shrinks, or a heap would take its own weight for overlap and sink through
  /// itself.
  [[nodiscard]] double placed_depth(double depth, const Contact* last) const {
    const bool is_loaded = settling_ > 0;
    if (last == nullptr) {
      const bool was_pressed = is_loaded && either_rests_ && (!stored_.empty() || depth <= margin_);
      return was_pressed ? 0 : depth;
    }
    return is_loaded ? std::min(last->overlap, depth)
                     : next_overlap(last->overlap, last->spring_depth, depth);
  }

  /// Intricate shapes have thousands, in order unless they also touch across a seam.
  [[nodiscard]] const Contact* stored_contact_of(const HeldManifold& held) const {
    const auto found = is_stored_in_order_
                           ? std::ranges::lower_bound(stored_, pieces_in(held), {}, pieces_in)
                           : std::ranges::find(stored_, pieces_in(held), pieces_in);
    return found != stored_.end() && pieces_in(*found) == pieces_in(held) ? &*found : nullptr;
  }

  /// Takes warm starts, and what is left of an overlap, from the same manifold of the last tick.
  void carry_over(HeldManifold& held) const {
    const Contact* last = stored_contact_of(held);

    // Nothing presses a pair half-way through each other, but a command can put it there.
    SolverContact& contact = held.contact;
    const double depth = std::max(-deepest_separation(contact), 0.0);
    contact.overlap = std::max(placed_depth(depth, last), depth - thickness_ / 2);
    if (last == nullptr) {
      return;
    }

    for (std::uint32_t i = 0; i < contact.count; ++i) {
      const auto same =
          std::ranges::find(last->impulses, held.features[i], &StoredImpulse::feature);
      if (same != last->impulses.end()) {
        contact.points[i].warm = {same->normal, same->tangent};
      }
    }
  }

  const Bodies& bodies_;
  const Rules& rules_;
  const MovingBody& a_;
  const MovingBody& b_;
  std::span<const Contact> stored_;
  bool is_stored_in_order_;
  PairBlock& block_;
  double touching_depth_;
  double margin_;
  double thickness_;
  double settling_;
  bool either_rests_;
};

void survey_pair(const Bodies& bodies, Pair pair, std::span<const Contact> stored,
                 PairBlock& block) {
  std::array<Spare<MovingBody>, 2> spares;
  const MovingBody& a = bodies.moving(pair.a, spares[0]);
  const MovingBody& b = bodies.moving(pair.b, spares[1]);
  const bool was_touching = !stored.empty();
  const PairKind kind = kind_of(a, b);
  const bool is_footing = kind == PairKind::footing ||
                          ((a.profile->acts || b.profile->acts) && is_ridden(bodies, pair));
  Hold& hold = *new (room_at_end(block.holds))
                   Hold{.a = a.id,
                        .b = b.id,
                        .pair = pair,
                        .was_touching = was_touching,
                        .touching = was_touching,
                        .solid = kind == PairKind::solid && !is_footing,
                        .first_manifold = static_cast<std::uint32_t>(block.manifolds.size())};

  bool held = false;
  if (!hold.solid && !is_footing) {
    held = was_touching && !starts_apart(a, b, bodies.rules());
  } else if (was_touching || !is_deadly(a, b)) {
    held = SolidSurvey(bodies, a, b, stored, block).fill(hold);
  }
  if (!held) {
    block.manifolds.resize(hold.first_manifold);
    block.holds.pop_back();
    return;
  }

  block.still_touching += was_touching && !is_wall(b.id) ? 1U : 0U;
  const bool is_anchored =
      a.profile->motion != Motion::dynamic || b.profile->motion != Motion::dynamic;
  for (std::uint32_t i = hold.first_manifold; i < block.manifolds.size(); ++i) {
    if (block.manifolds[i].for_solver) {
      new (room_at_end(block.offers)) PairBlock::Offer{i, pair, is_anchored};
    }
  }
}

}  // namespace

void PairBlock::clear() {
  holds.clear();
  offers.clear();
  still_touching = 0;
  manifolds.clear();
}

void survey(const Bodies& bodies, std::span<const Pair> pairs, const Limits& limits,
            PairBlock& block) {
  const std::vector<Contact>& contacts = bodies.state().live_contacts->items();
  auto next = std::ranges::lower_bound(contacts, bodies.ids(pairs.front()), {}, ids_of);

  const auto contacts_of = [&](Pair pair) -> std::span<const Contact> {
    if (next == contacts.end()) {
      return {};
    }
    const IdPair ids = bodies.ids(pair);
    prefetch_whole(next[std::min<std::ptrdiff_t>(8, contacts.end() - next - 1)]);
    while (next != contacts.end() && ids_of(*next) < ids) {
      ++next;
    }
    const auto first = next;
    while (next != contacts.end() && ids_of(*next) == ids) {
      ++next;
    }
    return {first, next};
  };

  const CoastRules coasting(bodies.rules());
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    prefetch_ahead(bodies, pairs, i);
    const std::span<const Contact> stored = contacts_of(pairs[i]);
    const CullResult culled =
        stored.empty() ? cull(bodies, pairs[i], coasting) : CullResult::may_touch;
    block.never_meets[i] = culled == CullResult::never_meet;
    if (culled == CullResult::may_touch) {
      survey_pair(bodies, pairs[i], stored, block);
      check_meetings(block.manifolds.size(), limits);
    }
  }
}

}  // namespace foretick::detail
