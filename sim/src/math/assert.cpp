#include "math/assert.hpp"

#include <cstdio>
#include <cstdlib>

namespace foretick::detail {

void fail_assertion(const char* condition, const char* file, int line) {
  std::fprintf(stderr, "foretick: %s:%d: broken invariant: %s\n", file, line, condition);
  std::abort();
}

}  // namespace foretick::detail
