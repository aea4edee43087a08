// How each awake body gets its first leg.

#include <algorithm>

#include "dynamics/bodies/bodies.hpp"
#include "dynamics/bodies/calm.hpp"
#include "dynamics/bodies/coasting.hpp"
#include "math/prefetch.hpp"
#include "state/script.hpp"

namespace foretick::detail {

void Bodies::launch(Block block, BodyIndex::Writer footprints, std::span<Kinetics> next) {
  Notes& notes = notes_[block.index];
  notes.moving_bodies.clear();
  notes.at_edge.clear();
  notes.nearly_asleep.clear();
  notes.solved.clear();
  notes.wall_pairs.clear();

  const CoastRules coasting(rules());
  const PackedVec least = pack(rules().interior.min);
  const PackedVec most = pack(rules().interior.max);
  const auto try_to_coast = [&](Body body, const Kinetics& now, const Profile& profile) {
    const Coast coast(now, profile, coasting);
    const PackedVec room = lane_min(coast.low() - least, most - coast.high());
    if (std::min(room[0], room[1]) <= 0 || !coast.ends_moving()) [[unlikely]] {
      return false;
    }
    footprints.store(body, coast.low(), coast.high(), profile.filter);
    coast.finish(now, coasting.dt[0], next[body]);
    return true;
  };

  // Those that cannot coast wait for a second loop, so that the first has no call to make.
  constexpr std::size_t lookahead = 32;
  std::array<Body, block_size> others;
  std::size_t other_count = 0;
  const std::uint8_t* marks = marks_.data();
  const Kinetics* rows = &kinetics(0);
  for (std::size_t row = block.begin; row < block.end; ++row) {
    if (row + lookahead < block.end) {
      prefetch_line(&awake_profile(static_cast<Body>(row + lookahead)));
      prefetch_line(&rows[row + lookahead]);
      prefetch_line<Intent::write>(&next[row + lookahead]);
    }
    const auto body = static_cast<Body>(row);
    const Profile& profile = awake_profile(body);
    if (marks[row] != 0 || !may_coast(rows[row], profile) ||
        !try_to_coast(body, rows[row], profile)) [[unlikely]] {
      others[other_count++] = body;
    }
  }

  for (const Body body : std::span(others).first(other_count)) {
    footprints.store(body, launch_one(body, next[body]));
  }
}

[[gnu::noinline, gnu::flatten]] Footprint Bodies::launch_one(Body body, Kinetics& next) {
  const Kinetics& now = kinetics(body);
  const Profile& profile = awake_profile(body);
  marks_[body] |= now.company != Company::none ? not_coasting | in_company : not_coasting;
  if (is_sleepy(profile, now.calm_ticks + 1, rules())) {
    notes_[body / block_size].nearly_asleep.push_back(body);
  }

  // A leg that is seldom read, and that the state alone gives, is not worth its memory.
  Spare<MovingBody> spare;
  if ((marks_[body] & (in_company | loaded)) != 0) {
    store_moving(body);
  } else {
    make_moving(body, spare.value);
  }
  MovingBody& launched =
      is_stored(body) ? notes_[body / block_size].moving_bodies.back() : spare.value;
  if ((marks_[body] & loaded) != 0) {
    apply_load(launched);
  }
  if ((marks_[body] & in_company) != 0) {
    Notes& notes = notes_[body / block_size];
    notes.terms.resize(notes.moving_bodies.size() - 1);
    new (room_at_end(notes.terms)) BodyTerms(launched.leg, profile, rules());
  }
  if (!launched.leg.is_jointed) {  // Else the solver is sure to replace the leg.
    new (&next) Kinetics(kinetics_after(now, profile, launched.leg, rules()));
  }

  const Footprint footprint = footprint_of(launched.leg, profile, rules());
  if (is_strictly_inside(rules().interior, footprint.box) || profile.motion == Motion::fixed) {
    return footprint;
  }
  return launch_at_edge(body, is_stored(body) ? launched : store_moving(body));
}

[[gnu::noinline]] Footprint Bodies::launch_at_edge(Body body, MovingBody& self) {
  Notes& notes = notes_[body / block_size];
  marks_[body] |= at_edge;
  notes.at_edge.push_back(body);
  end_at_departure(self.leg, self.profile->measures(), rules());

  const Footprint footprint = footprint_of(self.leg, *self.profile, rules());
  for_each_wall(footprint.box, [&](Body wall) { notes.wall_pairs.push_back({body, wall}); });
  return footprint;
}

Footprint Bodies::launch_footprint(Body body) const {
  MovingBody self;
  make_moving(body, self);
  if ((marks_[body] & loaded) != 0) {
    apply_load(self);
  }
  return footprint_of(self.leg, *self.profile, rules());
}

void Bodies::apply_load(MovingBody& self) const {
  const Load& load = *std::ranges::lower_bound(loads_, self.id, {}, &Load::id);
  Leg& leg = self.leg;
  leg.segment.acceleration += self.profile->inverse_mass * load.force;
  leg.segment.spin_acceleration = self.profile->inverse_inertia * load.torque;
  if (load.path) {
    leg.drift = leg.segment.velocity - *load.path;
    leg.segment.velocity = *load.path;
    leg.skin = least_skin(self.profile->measures());
    const Character& character = self.profile->script->character;
    leg.has_limbs = character.push_force || character.has_weight;
  }
}

const Poise& Bodies::poise(Body body) const {
  static const Poise none;
  const auto load = std::ranges::lower_bound(loads_, id(body), {}, &Load::id);
  return load != loads_.end() && load->id == id(body) ? load->poise : none;
}

}  // namespace foretick::detail
