#include "dynamics/impacts/complementarity.hpp"

#include <Eigen/Cholesky>
#include <Eigen/Core>
#include <Eigen/LU>

#include <algorithm>
#include <bitset>

namespace foretick::detail {
namespace {

using Responses =
    Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, 0, max_unknowns, max_unknowns>;
using PerUnknown = Eigen::Matrix<double, Eigen::Dynamic, 1, 0, max_unknowns, 1>;
using Points = Eigen::Array<Eigen::Index, Eigen::Dynamic, 1, 0, max_unknowns, 1>;
using Pushing = std::bitset<max_unknowns>;

bool has(const Pushing& pushing, Eigen::Index point) {
  return pushing[static_cast<std::size_t>(point)];
}

/// The impulses that bring the pushing points to rest. A little give lets like points share them.
PerUnknown impulses_at(const Pushing& pushing, const Responses& responses,
                       const PerUnknown& approaches) {
  constexpr double give = 1e-10;
  Points points(static_cast<Eigen::Index>(pushing.count()));
  for (Eigen::Index i = 0, next = 0; i < approaches.size(); ++i) {
    if (has(pushing, i)) {
      points[next++] = i;
    }
  }

  Responses among = responses(points, points);
  among.diagonal() *= 1 + give;
  const PerUnknown found = among.ldlt().solve(PerUnknown(approaches(points)));
  PerUnknown impulses = PerUnknown::Zero(approaches.size());
  impulses(points) = found;
  return impulses;
}

/// Block principal pivoting: every point that pulls or still approaches changes sides at once.
PerUnknown impulses_by_pivoting(const Responses& responses, const PerUnknown& approaches) {
  constexpr int most_rounds = 12;
  constexpr double slack = 1e-9;
  Pushing pushing;
  PerUnknown impulses = PerUnknown::Zero(approaches.size());
  for (int round = 0; round < most_rounds; ++round) {
    const PerUnknown left = approaches - responses.lazyProduct(impulses);
    Pushing next;
    for (Eigen::Index i = 0; i < left.size(); ++i) {
      next[static_cast<std::size_t>(i)] =
          has(pushing, i) ? impulses[i] >= 0 : left[i] > slack * std::abs(approaches[i]);
    }
    if (next == pushing) {
      break;
    }
    pushing = next;
    impulses = impulses_at(pushing, responses, approaches);
  }
  return impulses.cwiseMax(0);
}

/// Points that jam would take impulses without end, so they get those of a few passes.
PerUnknown impulses_in_turn(const Responses& responses, const PerUnknown& approaches) {
  constexpr int passes = 4;
  PerUnknown impulses = PerUnknown::Zero(approaches.size());
  for (int pass = 0; pass < passes; ++pass) {
    for (Eigen::Index i = 0; i < impulses.size(); ++i) {
      const double left = approaches[i] - responses.col(i).dot(impulses);
      impulses[i] = std::max(impulses[i] + left / responses(i, i), 0.0);
    }
  }
  return impulses;
}

}  // namespace

std::array<double, 2> least_impulses(const TwoResponses& responses,
                                     std::array<double, 2> approaches) {
  constexpr double worst_conditioning = 1e-9;
  Eigen::Matrix2d matrix;
  matrix << responses.first, responses.mutual, responses.mutual, responses.second;
  if (matrix.determinant() > worst_conditioning * responses.first * responses.second) {
    const Eigen::Vector2d both = matrix.inverse() * Eigen::Vector2d(approaches[0], approaches[1]);
    if (both.minCoeff() >= 0) {
      return {both[0], both[1]};
    }
  }

  // One point is enough: the one that takes more energy out.
  const double first = std::max(approaches[0], 0.0) / responses.first;
  const double second = std::max(approaches[1], 0.0) / responses.second;
  if (first * approaches[0] >= second * approaches[1]) {
    return {first, 0};
  }
  return {0, second};
}

void solve_least_impulses(std::span<double> values,
                          FunctionRef<double(std::size_t, std::size_t)> response) {
  const auto count = static_cast<Eigen::Index>(values.size());
  if (count <= 0) {
    return;
  }
  Eigen::Map<PerUnknown> result(values.data(), count);
  const PerUnknown approaches = result;
  const Responses responses =
      Responses::NullaryExpr(count, count, [&](Eigen::Index row, Eigen::Index column) {
        return response(static_cast<std::size_t>(row), static_cast<std::size_t>(column));
      });

  // Any impulses keep energy when doubled, once they are scaled to take the most of it out. That
  // makes up for the give, and for pivoting that was cut short.
  const PerUnknown impulses = impulses_by_pivoting(responses, approaches);
  const double work = impulses.dot(approaches);
  const double stiffness = impulses.dot(responses.lazyProduct(impulses));
  if (work > 0 && work <= 2 * stiffness) {
    result = (work / stiffness) * impulses;
  } else {
    result = impulses_in_turn(responses, approaches);
  }
}

}  // namespace foretick::detail
