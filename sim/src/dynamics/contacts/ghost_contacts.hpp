#pragma once

#include "dynamics/contacts/survey.hpp"

namespace foretick::detail {

/// A manifold between a dynamic body and something that it cannot push.
struct Footing {
  Body body = 0;
  HeldManifold* manifold = nullptr;
};

/// Takes from the solver the manifolds that would trip one body on the seams of its floor, and
/// returns how deep it is in the rest.
///
/// A resting body is sunk a little, so it meets the side of the next tile or link of a chain. But
/// a piece that is wholly behind the plane of another contact cannot really be reached.
[[nodiscard]] double drop_ghost_contacts(const Bodies& bodies, std::span<const Footing> footings);

}  // namespace foretick::detail
