#include "state/flood.hpp"

#include <string>

#include "foretick/error.hpp"

namespace foretick::detail {
namespace {

/// How far over a limit a step may be on its way, since much comes and goes within one tick.
constexpr std::size_t passing_excess = 100'000;

}  // namespace

void check_births(std::size_t births, std::size_t living, const Limits& limits) {
  if (births > limits.max_entities || births + living > limits.max_entities + passing_excess) {
    throw Error(ErrorCode::limit_exceeded, "max_entities",
                "behaviours would take the world past the limit of " +
                    std::to_string(limits.max_entities) +
                    " entities; fire fewer shots, or give them a lifetime");
  }
}

void check_joinings(std::size_t count, const Limits& limits) {
  if (count > limits.max_joints + passing_excess) {
    throw Error(ErrorCode::limit_exceeded, "max_joints",
                "behaviours would take the world past the limit of " +
                    std::to_string(limits.max_joints) + " joints");
  }
}

void check_meetings(std::size_t count, const Limits& limits) {
  if (count > limits.max_contacts + passing_excess) {
    throw Error(ErrorCode::limit_exceeded, "max_contacts",
                "one tick would have over " + std::to_string(limits.max_contacts) +
                    " contacts; spread the entities out, or put those that need not meet on "
                    "layers that ignore each other");
  }
}

}  // namespace foretick::detail
