#pragma once

#include "dynamics/contacts/ghost_contacts.hpp"

namespace foretick::detail {

/// If a body was placed deep in a floor of several pieces, has the solver move it along the
/// shortest way out of them all, in place of the way out of each: that often leads into the next.
/// Static entities count as one floor. `contacts` are all of one body's. Returns whether it did.
bool lead_out_if_buried(const Bodies& bodies, std::span<const FloorContact> contacts);

}  // namespace foretick::detail
