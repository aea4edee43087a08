#include "dynamics/bodies/bodies.hpp"

namespace foretick::detail {

void Bodies::begin_tick(const State& state, std::span<const Load> loads, const Rules& rules) {
  number(state, rules);
  loads_ = loads;
  marks_.assign(awake_count(), 0);
  stored_numbers_.resize(awake_count());
  notes_.resize(block_count(awake_count(), block_size));
  for (const Load& load : loads) {
    marks_[state.awake->row_of(load.id)] = loaded;
  }

  joint_graph_.update(*this);
  for (const Body body : joint_graph_.held_bodies()) {
    marks_[body] |= jointed | in_company;
  }
}

[[gnu::noinline]] bool Bodies::is_jointed_sleeper(Body body) const {
  return body < first_fixed() && state().joints.dormant.holds(id(body)) &&
         profile(body).motion == Motion::dynamic;
}

void Bodies::list_nearly_asleep(std::vector<Body>& found) const {
  for (const Notes& notes : notes_) {
    append(found, notes.nearly_asleep);
  }
}

void Bodies::list_wall_pairs(Buffer<Pair>& pairs) const {
  for (const Notes& notes : notes_) {
    append(pairs, notes.wall_pairs);
  }
}

[[gnu::flatten]] void Bodies::make_moving(Body body, MovingBody& made) const {
  if (is_wall(body)) {
    const Wall& side = wall(body);
    made = {side.id, &side.profile, {.segment = {.pose = {side.position}}, .until = rules().dt}};
    return;
  }
  const Kinetics& now = *entity(body).kinetics;
  made.id = id(body);
  made.profile = &profile(body);
  const Rotation rotation = made.profile->measures().is_disc ? Rotation{} : rotation_of(now.angle);
  set_free_leg(made.leg, now, *made.profile, rotation, rules());
  if (is_jointed(body)) [[unlikely]] {
    made.leg.is_jointed = true;
    made.leg.company = std::max(made.leg.company, Company::few);
  }
}

MovingBody& Bodies::store_moving(Body body) {
  Buffer<MovingBody>& moving_bodies = notes_[body / block_size].moving_bodies;
  marks_[body] |= stored;
  stored_numbers_[body] = static_cast<std::uint16_t>(moving_bodies.size());
  make_moving(body, *static_cast<MovingBody*>(room_at_end(moving_bodies)));
  return moving_bodies.back();
}

Leg& Bodies::leg_to_solve(Body body) {
  marks_[body] |= solved;
  notes_[body / block_size].solved.push_back(body);
  return stored_or_made(body).leg;
}

std::vector<Body> Bodies::driven_bodies() const {
  std::vector<Body> driven;
  for (const Notes& notes : notes_) {
    append(driven, notes.solved);
  }
  for (const Load& load : loads_) {
    const Body body = state().awake->row_of(load.id);
    if ((marks_[body] & solved) == 0) {
      driven.push_back(body);
    }
  }
  return driven;
}

}  // namespace foretick::detail
