#include "state/joint.hpp"

#include <bit>

#include "math/digest.hpp"

namespace foretick::detail {

std::uint64_t hash_of(JointView view) {
  if (!view) {
    return 0;
  }
  Digest digest;
  digest.add(joint_key(view->id), view->a, view->b, view->carrier, view.definition().digest,
             view.stress->force, view.stress->torque);
  for (const float impulse : view.stress->impulses) {
    digest.add(impulse);
  }
  return digest.value();
}

bool identical(const Joint& x, const Joint& y) {
  return x.id == y.id && x.ends() == y.ends() &&
         (x.definition == y.definition || x.definition->digest == y.definition->digest);
}

bool identical(JointView x, JointView y) {
  if (!x || !y) {
    return !x && !y;
  }
  using Bits = std::array<std::uint64_t, sizeof(JointStress) / sizeof(std::uint64_t)>;
  return std::bit_cast<Bits>(*x.stress) == std::bit_cast<Bits>(*y.stress) &&
         identical(*x.joint, *y.joint);
}

}  // namespace foretick::detail
