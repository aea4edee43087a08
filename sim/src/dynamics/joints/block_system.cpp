#include "dynamics/joints/block_system.hpp"

#include <algorithm>
#include <ranges>

#include "math/assert.hpp"

namespace foretick::detail::mechanics {
namespace {

/// Solves with the unit lower triangle of `block`.
constexpr Triple forward(const auto& block, Triple value) {
  value.y -= block.y.x * value.x;
  value.angular -= block.angular.x * value.x + block.angular.y * value.y;
  return value;
}

/// Solves with the transpose of that.
constexpr Triple backward(const auto& block, Triple value) {
  value.y -= block.angular.y * value.angular;
  value.x -= block.y.x * value.y + block.angular.x * value.angular;
  return value;
}

constexpr Triple times(const auto& block, Triple value) {
  return {dot(block.x, value), dot(block.y, value), dot(block.angular, value)};
}

constexpr void add_outer_product(auto& block, Triple column, Triple row) {
  block.x += column.x * row;
  block.y += column.y * row;
  block.angular += column.angular * row;
}

/// Takes `left` times the transpose of `right` from `block`.
constexpr void subtract_product(auto& block, const auto& left, const auto& right) {
  block.x -= times(right, left.x);
  block.y -= times(right, left.y);
  block.angular -= times(right, left.angular);
}

}  // namespace

void BlockSystem::lay_out(const Elimination& elimination) {
  order_.assign(elimination.order().begin(), elimination.order().end());
  nodes_.resize(order_.size());
  edges_.clear();

  for (std::uint32_t place = 0; place < order_.size(); ++place) {
    Node& node = nodes_[order_[place]];
    node.place = place;
    node.first_edge = static_cast<std::uint32_t>(edges_.size());
    for (const std::uint32_t later : elimination.later_neighbors(place)) {
      edges_.push_back({.later = later});
    }
    node.end_edge = static_cast<std::uint32_t>(edges_.size());
  }
}

void BlockSystem::clear() {
  for (Edge& edge : edges_) {
    edge.block = {};
  }
}

void BlockSystem::set_mass(std::uint32_t node, Triple mass) {
  nodes_[node].mass = mass;
  nodes_[node].block = {{mass.x, 0, 0}, {0, mass.y, 0}, {0, 0, mass.angular}};
}

void BlockSystem::add(std::uint32_t node, Triple gradient, double weight) {
  add_outer_product(nodes_[node].block, weight * gradient, gradient);
}

void BlockSystem::add(std::uint32_t first, Triple on_first, std::uint32_t second, Triple on_second,
                      double weight) {
  if (nodes_[first].place < nodes_[second].place) {
    add_outer_product(block_between(nodes_[first], second), weight * on_second, on_first);
  } else {
    add_outer_product(block_between(nodes_[second], first), weight * on_first, on_second);
  }
}

BlockSystem::Matrix& BlockSystem::block_between(const Node& earlier, std::uint32_t later) {
  std::uint32_t at = earlier.first_edge;
  while (edges_[at].later != later) {
    ++at;
  }
  FORETICK_ASSERT(at < earlier.end_edge);
  return edges_[at].block;
}

void BlockSystem::factor() {
  for (const std::uint32_t node : order_) {
    factor_diagonal(nodes_[node]);
    eliminate(nodes_[node]);
  }
}

void BlockSystem::factor_diagonal(Node& node) {
  auto& [x, y, angular] = node.block;
  Triple& inverse = node.inverse_pivots;

  inverse.x = 1 / std::max(node.mass.x, x.x);
  const double y_by_x = y.x * inverse.x;
  const double angular_by_x = angular.x * inverse.x;

  inverse.y = 1 / std::max(node.mass.y, y.y - y_by_x * y.x);
  const double coupling = angular.y - angular_by_x * y.x;
  const double angular_by_y = coupling * inverse.y;

  const double taken = angular_by_x * angular.x + angular_by_y * coupling;
  inverse.angular = 1 / std::max(node.mass.angular, angular.angular - taken);

  y.x = y_by_x;
  angular.x = angular_by_x;
  angular.y = angular_by_y;
}

void BlockSystem::eliminate(Node& node) {
  for (std::uint32_t at = node.first_edge; at < node.end_edge; ++at) {
    Edge& edge = edges_[at];
    const Matrix reduced{forward(node.block, edge.block.x), forward(node.block, edge.block.y),
                         forward(node.block, edge.block.angular)};
    const Triple inverse = node.inverse_pivots;
    edge.block = {inverse * reduced.x, inverse * reduced.y, inverse * reduced.angular};

    Node& later = nodes_[edge.later];
    subtract_product(later.block, edge.block, reduced);
    for (std::uint32_t before = node.first_edge; before < at; ++before) {
      const Edge& other = edges_[before];
      if (nodes_[other.later].place < later.place) {
        subtract_product(block_between(nodes_[other.later], edge.later), reduced, other.block);
      } else {
        subtract_product(block_between(later, other.later), other.block, reduced);
      }
    }
  }
}

void BlockSystem::solve(std::span<Triple> values) const {
  for (const std::uint32_t index : order_) {
    const Node& node = nodes_[index];
    const Triple value = forward(node.block, values[index]);
    for (std::uint32_t at = node.first_edge; at < node.end_edge; ++at) {
      values[edges_[at].later] -= times(edges_[at].block, value);
    }
    values[index] = node.inverse_pivots * value;
  }

  for (const std::uint32_t index : std::views::reverse(order_)) {
    const Node& node = nodes_[index];
    Triple value = values[index];
    for (std::uint32_t at = node.first_edge; at < node.end_edge; ++at) {
      const Matrix& block = edges_[at].block;
      const Triple later = values[edges_[at].later];
      value -= later.x * block.x + later.y * block.y + later.angular * block.angular;
    }
    values[index] = backward(node.block, value);
  }
}

}  // namespace foretick::detail::mechanics
