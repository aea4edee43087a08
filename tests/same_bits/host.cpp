// Prints what the scenes give, if every vector target of this processor agrees on it.
// `./dev same-bits` compares that between builds. This file takes the build's own flags.

#include <Eigen/Dense>
#include <hwy/targets.h>

#include <algorithm>
#include <cmath>
#include <exception>
#include <iostream>
#include <limits>
#include <stdexcept>

#include "foretick/eigen.hpp"
#include "same_bits/scenes.hpp"

namespace {

// A volatile, so that nothing is worked out while compiling.
volatile double one = 1;

/// Instantiates inline functions that the engine uses too, with this file's flags.
template <class Number>
bool standard_library_works() {
  const auto two = static_cast<Number>(2 * one);
  return std::isfinite(two) && !std::isnan(two) && !std::isinf(two) && !std::signbit(two) &&
         std::clamp(std::abs(-two), std::min(two, -two), std::max(two, -two)) == two &&
         std::floor(std::sqrt(two)) < std::ceil(two);
}

bool eigen_works() {
  Eigen::Matrix2d matrix;
  matrix << 2 * one, 0, 0, 4 * one;
  const Eigen::Vector2d solved = matrix.inverse() * foretick::to_eigen({2, 4});
  return foretick::from_eigen(solved) == foretick::Vec2{1, 1} && matrix.determinant() == 8;
}

void do_the_hosts_own_work() {
  if (!standard_library_works<float>() || !standard_library_works<double>() || !eigen_works()) {
    throw std::logic_error("the host's own arithmetic is wrong");
  }
#ifdef __FAST_MATH__
  const volatile double denormal = std::numeric_limits<double>::denorm_min();
  const volatile double product = denormal * one;
  if (product != 0) {
    throw std::logic_error("this host was meant to flush denormals");
  }
#endif
}

}  // namespace

int main() try {
  do_the_hosts_own_work();

  std::string expected;
  for (const auto target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    const std::string lines = foretick::test::fingerprint_scenes();
    if (expected.empty()) {
      expected = lines;
      std::cout << lines;
    } else if (lines != expected) {
      std::cerr << hwy::TargetName(target) << " differs:\n" << lines;
      return 1;
    }
    std::cerr << "ran on " << hwy::TargetName(target) << '\n';
  }

  do_the_hosts_own_work();  // The engine must have given the floating-point mode back.
} catch (const std::exception& error) {
  std::cerr << "same_bits: " << error.what() << '\n';
  return 1;
}
