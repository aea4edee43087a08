// How an island plays an impact: who takes part, and what becomes of each.

#include <algorithm>

#include "dynamics/impacts/island.hpp"
#include "math/assert.hpp"
#include "math/sort.hpp"

namespace foretick::detail {
namespace {

/// Whether the two were placed in each other, so that a bounce does not part them.
bool is_embedded(const MovingBody& a, const MovingBody& b, const Manifold& manifold,
                 const Rules& rules) {
  const double depth = -manifold.points[0].separation;
  return depth > 0 && depth > contact_margin_of(a, b, rules);
}

bool is_dynamic_body(const MovingBody& body) { return body.profile->motion == Motion::dynamic; }

}  // namespace

// Most of a gas's time is spent here, on one pair. So all but what is rare or large is inlined.
[[gnu::flatten]] bool Island::collide(const Seed& first, Admit admit) {
  const double time = first.encounter.time;
  roles_.clear();
  meetings_.clear();
  add_meeting(first);
  if (queue_.next_time() <= time + instant_of(bodies_->rules()) && !meetings_[0].is_deadly &&
      !gather_meetings(time + instant_of(bodies_->rules()), admit)) {
    return false;
  }

  assign_roles();
  strike(time);
  for (const Meeting& meeting : meetings_) {
    report_impact(meeting, time);
  }
  for (const Role& role : roles_) {
    end_role(role, time);
  }
  if (meetings_[0].is_deadly) {
    apply_hit_rules(first.pair, meetings_[0].encounter);
  }

  restarted_.clear();
  for (const Role& role : roles_) {
    if (role.restarts) {
      look_ahead(role.body, restarted_);
      restarted_.push_back(role.body);
    }
  }
  return true;
}

std::uint32_t Island::role_of(Body body) {
  const auto known = std::ranges::find(roles_, body, &Role::body);
  if (known != roles_.end()) {
    return static_cast<std::uint32_t>(known - roles_.begin());
  }
  Role& role = roles_.emplace_back();
  role.body = body;
  role.member = member_numbers_.find(body);
  role.restarts = false;
  role.is_stopped = false;
  role.has_lost = false;
  role.ploughs = true;
  role.carrier = no_index;
  if (role.member == no_index) {
    bodies_->copy_moving(body, role.copy);
  }
  return static_cast<std::uint32_t>(roles_.size() - 1);
}

void Island::add_meeting(const Seed& seed) {
  const std::uint32_t a = role_of(seed.pair.a);
  const std::uint32_t b = role_of(seed.pair.b);
  const Relation before = relation(seed.pair);
  const bool deadly = seed.encounter.is_deadly ||
                      (!before.touching && is_deadly(moving_in(roles_[a]), moving_in(roles_[b])));
  new (&meetings_.emplace_back()) Meeting{seed.pair, seed.encounter, a, b, before, deadly};
}

// A hit rule acts on its own, or one shot would kill two.
bool Island::joins_impact(const Seed& seed) const {
  std::array<Spare<MovingBody>, 2> spares;
  const MovingBody& a = moving(seed.pair.a, spares[0]);
  const MovingBody& b = moving(seed.pair.b, spares[1]);
  return kind_of(a, b) == PairKind::solid && !is_deadly(a, b) && !seed.encounter.is_deadly &&
         std::ranges::find(meetings_, seed.pair, &Meeting::pair) == meetings_.end();
}

[[gnu::noinline]] bool Island::gather_meetings(double until, Admit admit) {
  for (std::size_t role = 0; role < roles_.size() && meetings_.size() < max_impact_manifolds;
       ++role) {
    if (!is_pushable(moving_in(roles_[role]))) {
      continue;
    }
    due_.clear();
    queue_.for_each_of(roles_[role].body, [&](const EventQueue::Pending& pending) {
      const bool holds = pending.versions == versions_of(pending.seed.pair);
      if (holds && pending.seed.encounter.time <= until) {
        due_.push_back(&pending.seed);
      }
      return holds;
    });
    unstable_sort(
        due_, [&](Pair x, Pair y) { return bodies_->comes_before(x, y); }, &Seed::pair);

    for (const Seed* seed : due_) {
      if (meetings_.size() < max_impact_manifolds && joins_impact(*seed)) {
        if (!enlist(seed->pair.a, admit) || !enlist(seed->pair.b, admit)) {
          return false;
        }
        add_meeting(*seed);
      }
    }
  }
  return true;
}

void Island::assign_roles() {
  const auto meet = [&](Role& role, Role& partner, std::uint32_t meeting) {
    const MovingBody& self = moving_in(role);
    const MovingBody& other = moving_in(partner);
    if (!is_dynamic_body(self) || holds_firm(self, other)) {
      return;
    }
    role.ploughs = role.ploughs && ploughs_through(self, other);
    role.restarts =
        role.restarts ||
        (is_pushable(self) ? !(role.ploughs && members_[role.member].count.is_spent())
                           : self.leg.kind == LegKind::waiting && !is_dynamic_body(other));

    // What cannot move comes first, since nothing may cross it.
    if ((!is_pushable(other) || holds_firm(other, self)) &&
        (role.carrier == no_index || other.profile->motion == Motion::fixed)) {
      role.carrier = meeting;
    }
  };
  for (std::uint32_t number = 0; number < meetings_.size(); ++number) {
    const Meeting& meeting = meetings_[number];
    meet(roles_[meeting.a], roles_[meeting.b], number);
    meet(roles_[meeting.b], roles_[meeting.a], number);
    FORETICK_ASSERT(meeting.is_deadly || roles_[meeting.a].restarts || roles_[meeting.b].restarts);
  }
}

bool Island::is_lively(const Meeting& meeting) const {
  const auto collapses = [&](const Role& role) {
    return role.restarts && members_[role.member].count.is_collapsing();
  };
  return !meeting.before.firm && !collapses(roles_[meeting.a]) && !collapses(roles_[meeting.b]);
}

void Island::strike(double time) {
  // Ties are found along the legs that led here.
  ties_.clear();
  for (Meeting& meeting : meetings_) {
    meeting.first_tie = ties_.size();
    if (meeting.encounter.is_tied) [[unlikely]] {
      find_ties(moving_in(roles_[meeting.a]), moving_in(roles_[meeting.b]), meeting.before,
                meeting.encounter, bodies_->rules(), found_ties_);
      const std::size_t room = max_impact_manifolds - meetings_.size() - ties_.size();
      append(ties_, std::span(found_ties_).subspan(1, std::min(found_ties_.size() - 1, room)));
      meeting.encounter.manifold = found_ties_.front();
    }
    meeting.last_tie = ties_.size();
  }

  impact_.reset(time, bodies_->rules());
  for (Role& role : roles_) {
    MovingBody& self = moving_in(role);
    const bool deflects = role.restarts && is_pushable(self);
    if (role.restarts) {
      restart(self.leg, self.profile->measures(), time, deflects ? LegKind::bounce : self.leg.kind);
    }
    impact_.add_body(self, deflects);
  }

  for (Meeting& meeting : meetings_) {
    const bool lively = is_lively(meeting);
    const Vec2 shift = meeting.encounter.shift;
    meeting.first_manifold = impact_.manifold_count();
    impact_.add_manifold(meeting.a, meeting.b, meeting.encounter.manifold, shift, lively);
    for (std::size_t tie = meeting.first_tie; tie < meeting.last_tie; ++tie) {
      impact_.add_manifold(meeting.a, meeting.b, ties_[tie], shift, lively);
    }
  }
  impact_.strike();
}

void Island::report_impact(const Meeting& meeting, double time) {
  const auto [impulse, approach, bounced, is_elastic] = impact_.outcome_of(
      meeting.first_manifold, meeting.first_manifold + 1 + (meeting.last_tie - meeting.first_tie));
  Role& role_a = roles_[meeting.a];
  Role& role_b = roles_[meeting.b];
  const MovingBody& a = moving_in(role_a);
  const MovingBody& b = moving_in(role_b);
  for (Role* role : {&role_a, &role_b}) {
    role->is_stopped |= !bounced;
    role->has_lost |= bounced && !is_elastic;
  }

  const Relation before = meeting.before;
  const Event push = begin_of(meeting.pair, a, meeting.encounter.manifold, time, impulse, approach);
  if (before.touching && meeting.is_deadly) [[unlikely]] {
    report_end(meeting.pair, time);  // Every hit has a `begin`, which names its parts.
  }
  if (!before.touching || meeting.is_deadly) {
    report(push);
  }
  // Past its one respawn a body stays where it hit, and would hit there again without end.
  const auto has_respawned = [&](const Role& role) {
    return role.member != no_index && members_[role.member].has_respawned;
  };
  const bool lingers = is_deadly(a, b) && (has_respawned(role_a) || has_respawned(role_b));
  const bool touching =
      !bounced || lingers || is_embedded(a, b, meeting.encounter.manifold, bodies_->rules());
  if (!touching) {
    report_end(meeting.pair, time);
  }
  if ((touching || a.profile->reports_impacts || b.profile->reports_impacts) && impulse > 0) {
    output_->pushes.push_back({meeting.pair, push});
  }
  const bool firm = !bounced && !is_elastic;
  const bool struck = meeting.encounter.is_deadly;
  if (touching != before.touching || firm != before.firm || struck) {
    set_relation(meeting.pair, {touching, firm, before.solved, before.exempt, time, struck});
  }
}

void Island::end_role(const Role& role, double time) {
  if (role.member == no_index || !is_dynamic_body(members_[role.member].moving)) {
    return;
  }
  Member& self = members_[role.member];
  if (!role.restarts) {
    if (self.island_leg != no_index) {
      output_->island_legs[self.island_leg].moving.leg = self.moving.leg;  // For its drift.
    }
    return;
  }

  self.count.losses += role.has_lost ? 1U : 0U;
  self.count.stops += role.is_stopped ? 1U : 0U;
  if (self.count.is_spent() && !role.ploughs) [[unlikely]] {
    hold(role, time);
  }
  start_leg(self);
}

[[gnu::noinline]] void Island::hold(const Role& role, double time) {
  Member& self = members_[role.member];
  Leg& leg = self.moving.leg;
  ++self.count.carriers;
  leg.kind = self.count.is_crushed() ? LegKind::pinned : LegKind::waiting;
  if (role.carrier == no_index || leg.kind == LegKind::pinned) {
    stop(leg);
    return;
  }

  const Meeting& meeting = meetings_[role.carrier];
  const bool is_a = meeting.pair.a == role.body;
  const MovingBody& carrier = moving_in(roles_[is_a ? meeting.b : meeting.a]);
  const Measures& measures = carrier.profile->measures();
  Segment path = carrier.leg.segment;
  path.spin = measures.is_disc ? 0 : path.spin;
  const Vec2 pivot = to_world(pose_on(path, measures, time), measures.centroid) +
                     (is_a ? meeting.encounter.shift : -meeting.encounter.shift);
  ride(leg, *self.moving.profile, path, pivot, bodies_->rules().dt);

  // An arc is only near the leg that stands for it.
  if (turns(path)) {
    Relation riding = relation(meeting.pair);
    riding.exempt = true;
    set_relation(meeting.pair, riding);
  }
}

}  // namespace foretick::detail
