#pragma once

#include <span>
#include <vector>

#include "dynamics/joints/elimination.hpp"
#include "dynamics/joints/triple.hpp"

namespace foretick::detail::mechanics {

/// A sparse symmetric matrix with a 3 by 3 block for each body and each joined pair: the bodies'
/// masses, plus weighted outer products of gradients. It is factored in place as L D Lᵀ.
///
/// No exact pivot of such a matrix is below its body's mass, so none is let fall below that by
/// rounding, and a solve cannot fail. A mass may be infinite. Eigen's sparse factorisations allow
/// neither, and allocate on each call.
class BlockSystem {
 public:
  /// Takes the pattern of a graph whose order has been found.
  void lay_out(const Elimination& elimination);

  /// Makes it the matrix of masses alone, once each node has been given one.
  void clear();
  void set_mass(std::uint32_t node, Triple mass);

  /// Adds `weight` times the outer product of a gradient with itself.
  void add(std::uint32_t node, Triple gradient, double weight);

  /// Adds it for the gradients at two connected nodes, on both sides of the diagonal.
  void add(std::uint32_t first, Triple on_first, std::uint32_t second, Triple on_second,
           double weight);

  void factor();

  /// Replaces the impulse on each node with its change of velocity.
  void solve(std::span<Triple> values) const;

 private:
  /// Rows.
  struct Matrix {
    Triple x{};
    Triple y{};
    Triple angular{};
  };

  struct Node {
    Triple mass{};
    Matrix block{};  ///< Once factored, the part below the diagonal is that of L.
    Triple inverse_pivots{};
    std::uint32_t place = 0;  ///< In the order.
    std::uint32_t first_edge = 0;
    std::uint32_t end_edge = 0;
  };

  /// From a node to one that is later in the order, which has the rows.
  struct Edge {
    Matrix block{};
    std::uint32_t later = 0;
  };

  [[nodiscard]] Matrix& block_between(const Node& earlier, std::uint32_t later);
  static void factor_diagonal(Node& node);
  void eliminate(Node& node);

  std::vector<Node> nodes_;
  std::vector<Edge> edges_;
  std::vector<std::uint32_t> order_;
};

}  // namespace foretick::detail::mechanics
