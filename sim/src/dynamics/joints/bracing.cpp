#include "dynamics/joints/bracing.hpp"

namespace foretick::detail::mechanics {

void Bracing::brace(std::span<solver::Blow::Velocity> changes) const {
  joints_.for_each_rigid(group_, [&](Mechanism& mechanism) {
    const std::span<Link> links = mechanism.linkage().movable();
    for (Link& link : links) {
      const SolverBody& body = problem_.bodies[link.body];
      const solver::Blow::Velocity& change = changes[groups_.rank_of(link.body)];
      link.velocity = triple_of(body.velocity + change.linear, body.spin + change.spin);
    }

    mechanism.absorb_for_tick();
    for (const Link& link : links) {
      const SolverBody& body = problem_.bodies[link.body];
      changes[groups_.rank_of(link.body)] = {link.velocity.linear() - body.velocity,
                                             link.velocity.angular - body.spin};
    }
  });
}

bool Bracing::break_overloaded(int round) const {
  bool any_broke = false;
  joints_.for_each_rigid(
      group_, [&](Mechanism& mechanism) { any_broke |= mechanism.break_overloaded(round); });
  return any_broke;
}

bool Bracing::close_limits() const {
  bool any_closed = false;
  joints_.for_each_rigid(group_,
                         [&](Mechanism& mechanism) { any_closed |= mechanism.close_limits(); });
  return any_closed;
}

void Bracing::start_again() const {
  joints_.for_each_rigid(group_, [](Mechanism& mechanism) { mechanism.forget_blow(); });
}

void Bracing::end() const {
  joints_.for_each_rigid(group_, [](Mechanism& mechanism) { mechanism.end_blow(); });
}

}  // namespace foretick::detail::mechanics
