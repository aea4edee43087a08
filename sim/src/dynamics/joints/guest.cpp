#include "dynamics/joints/guest.hpp"

#include <algorithm>

namespace foretick::detail::mechanics {
namespace {

constexpr Triple widened(const solver::Twist& twist) { return {twist.x, twist.y, twist.spin}; }

void set_motion(solver::Twist& twist, Triple motion) {
  twist = {static_cast<float>(motion.x), static_cast<float>(motion.y),
           static_cast<float>(motion.angular), 1};
}

}  // namespace

void Guest::sit(std::span<const SolverBody> bodies, std::span<const Seat> seats,
                const solver::Twist* jolts) {
  places_.clear();
  for (const Link& link : mechanism_.linkage().movable()) {
    const SolverBody& body = bodies[link.body];
    const Triple lead = widened(seats[link.body].lead);
    places_.push_back({seats[link.body].slot, triple_of(body.velocity, body.spin) + lead, lead});
  }
  read(jolts);
  mechanism_.start_moving();
}

void Guest::push(solver::Twist* velocity) {
  mechanism_.look_ahead();
  for (Place& place : places_) {
    set_motion(velocity[place.slot],
               widened(velocity[place.slot]) - std::exchange(place.given, {}));
  }

  read(velocity);
  mechanism_.push();
  write(velocity);
}

void Guest::hold(solver::Twist* velocity) {
  const auto is_changed = [&](const Place& place) {
    return widened(velocity[place.slot]) != place.written;
  };
  if (mechanism_.is_direct() && std::ranges::any_of(places_, is_changed)) {
    read(velocity);
    mechanism_.hold();
    write(velocity);
  }
}

void Guest::relax(solver::Twist* velocity, const solver::Twist* stride) {
  read(stride);
  mechanism_.move();

  read(velocity);
  mechanism_.relax();
  write(velocity);
}

void Guest::leave(solver::Twist* velocity, bool is_struck) {
  read(velocity);
  mechanism_.stop_moving();
  write(velocity);

  for (Place& place : places_) {
    place.start -= place.lead;
    is_struck = is_struck || place.lead != Triple{};
  }
  if (is_struck && mechanism_.is_direct()) {
    read(velocity);
    mechanism_.settle();
    write(velocity);
  }
  mechanism_.finish();
}

void Guest::part(solver::Twist* shifts) {
  if (!mechanism_.is_direct()) {
    return;
  }
  for (Link& link : mechanism_.linkage().links) {
    link.velocity = {};
  }
  for (Place& place : places_) {
    place.start = {};
  }

  read(shifts);
  mechanism_.absorb();
  write(shifts);
}

void Guest::read(const solver::Twist* velocity) {
  const std::span<Link> links = mechanism_.linkage().movable();
  for (std::size_t i = 0; i < links.size(); ++i) {
    links[i].velocity = places_[i].start + widened(velocity[places_[i].slot]);
  }
}

void Guest::write(solver::Twist* velocity) {
  const std::span<Link> links = mechanism_.linkage().movable();
  for (std::size_t i = 0; i < links.size(); ++i) {
    Place& place = places_[i];
    const Triple change = links[i].velocity - place.start;
    place.given += change - widened(velocity[place.slot]);
    set_motion(velocity[place.slot], change);
    place.written = widened(velocity[place.slot]);
  }
}

}  // namespace foretick::detail::mechanics
