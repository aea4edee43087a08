#pragma once

#include "dynamics/contacts/pair_block.hpp"

namespace foretick::detail {

/// Keeps what the solver found in a block's contacts, and reports the pairs that begin to touch.
void take_results(const Bodies& bodies, PairBlock& block);

}  // namespace foretick::detail
