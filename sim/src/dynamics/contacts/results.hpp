#pragma once

#include "dynamics/contacts/pair_block.hpp"

namespace foretick::detail {

/// All that the solver passed between a pair, along the normals.
[[nodiscard]] double solved_impulse(const Bodies& bodies, const ContactPair& held,
                                    const PairBlock& block);

/// The same as a `begin`, at the time and place of the manifold that passed the most.
[[nodiscard]] Event solved_push(const Bodies& bodies, const ContactPair& held,
                                const PairBlock& block);

/// Keeps what the solver found in a block's contacts, and reports the pairs that begin to touch.
void take_results(const Bodies& bodies, PairBlock& block);

}  // namespace foretick::detail
