#include "narrowphase/piece_pairs.hpp"

#include <string>

#include "foretick/error.hpp"

namespace foretick::detail {

void refuse_piece_pairs() {
  throw Error(ErrorCode::limit_exceeded, "shape",
              "two shapes come near each other in over " + std::to_string(max_piece_pairs) +
                  " pairs of their pieces; give them fewer points or parts, or larger pixels");
}

}  // namespace foretick::detail
