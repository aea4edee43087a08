#include "dynamics/joints/drives.hpp"

#include <algorithm>

namespace foretick::detail::mechanics {
namespace {

/// The share of the bound that may go across the first row before the rows are turned.
constexpr double steering_tolerance = 1.0 / 64;

template <class Value>
void turn_pair(Rotation turn, Value& along, Value& across) {
  const Value old = along;
  along = turn.cos * old + turn.sin * across;
  across = turn.cos * across - turn.sin * old;
}

/// The rows must have one weight.
void turn_rows(Linkage& linkage, Coupling& coupling, Rotation turn) {
  Row& along = linkage.rows[coupling.first_row];
  Row& across = linkage.rows[coupling.first_row + 1];
  coupling.posture.axis = rotate(turn, coupling.posture.axis);
  turn_pair(turn, along.demand.goal, across.demand.goal);
  turn_pair(turn, along.gradient.a, across.gradient.a);
  turn_pair(turn, along.gradient.b, across.gradient.b);
  for (const auto field :
       {&Row::value, &Row::bend, &Row::prior, &Row::target, &Row::impulse, &Row::last_impulse}) {
    turn_pair(turn, along.*field, across.*field);
  }
}

}  // namespace

void square_drive(Linkage& linkage, Coupling& coupling) {
  turn_rows(linkage, coupling, {coupling.posture.axis.x, -coupling.posture.axis.y});
}

void soften_drive(Linkage& linkage, const Coupling& coupling) {
  linkage.rows[coupling.first_row + 1].weight =
      coupling.firmness * linkage.rows[coupling.first_row].weight;
  linkage.rows[coupling.first_row + 1].prior *= coupling.firmness;
}

bool steer_drive(Linkage& linkage, Coupling& coupling) {
  Row& along = linkage.rows[coupling.first_row];
  Row& across = linkage.rows[coupling.first_row + 1];
  const double bound = along.most;
  const Vec2 impulse{along.impulse, across.impulse};
  const bool sticks = std::abs(impulse.x) < bound && length(impulse) <= bound;
  if (sticks && coupling.firmness == 1) {
    return false;
  }

  across.weight = along.weight;
  across.prior /= coupling.firmness;
  const Vec2 wanted{along.unclamped_impulse(linkage.speed_of(along)),
                    across.unclamped_impulse(linkage.speed_of(across))};
  constexpr double least_firmness = 0x1p-60;
  coupling.firmness = sticks ? 1 : std::clamp(bound / length(wanted), least_firmness, 1.0);

  // A rigid law would make far too much of a little slip, so it is taken at the ends' own mass.
  const double mass = std::min(along.mass, across.mass);
  const Vec2 heading =
      impulse + (along.weight > mass ? mass / along.weight : 1) * (wanted - impulse);
  const double size = length(heading);
  const bool turns = !sticks && size > 0 &&
                     (std::abs(heading.y) > steering_tolerance * size ||
                      std::abs(impulse.y) > steering_tolerance * bound);
  if (turns) {
    turn_rows(linkage, coupling, {heading.x / size, heading.y / size});
    along.grip = Grip::at_most;
    across.grip = Grip::holding;
  }
  soften_drive(linkage, coupling);
  return sticks || turns;
}

}  // namespace foretick::detail::mechanics
