#include "geometry/piece_tree.hpp"

#include <algorithm>
#include <utility>

#include "geometry/boxes.hpp"

namespace foretick::detail {
namespace {

/// Fewer pieces than this keep their order.
constexpr std::size_t least_to_sort = 5;

struct Leaf {
  Aabb box{};
  std::size_t piece = 0;
};

void add_nodes(std::span<Leaf> leaves, std::vector<Aabb>& boxes) {
  Aabb box;
  for (const Leaf& leaf : leaves) {
    box = merged(box, leaf.box);
  }
  boxes.push_back(box);
  if (leaves.size() == 1) {
    return;
  }

  if (leaves.size() >= least_to_sort) {
    const Vec2 size = box.max - box.min;
    const Vec2 axis = size.x >= size.y ? Vec2{1, 0} : Vec2{0, 1};
    std::ranges::stable_sort(leaves, {},
                             [&](const Leaf& leaf) { return dot(axis, center_of(leaf.box)); });
  }
  add_nodes(leaves.first(leaves.size() / 2), boxes);
  add_nodes(leaves.subspan(leaves.size() / 2), boxes);
}

void search_node(const Aabb* node, std::uint32_t first, std::uint32_t count, const Region& region,
                 FunctionRef<void(std::uint32_t, const Aabb&)> visit) {
  if (!overlaps(*node, region)) {
    return;
  }
  if (count == 1) {
    visit(first, *node);
    return;
  }

  const std::uint32_t half = count / 2;
  search_node(node + 1, first, half, region, visit);
  search_node(node + std::size_t{2} * half, first + half, count - half, region, visit);
}

}  // namespace

PieceTree::PieceTree(std::vector<Piece> pieces) {
  if (pieces.empty()) {
    return;
  }

  std::vector<Leaf> leaves;
  leaves.reserve(pieces.size());
  for (const Piece& piece : pieces) {
    leaves.push_back({bounds_of(piece), leaves.size()});
  }
  boxes_.reserve(2 * leaves.size() - 1);
  add_nodes(leaves, boxes_);

  pieces_.reserve(leaves.size());
  for (const Leaf& leaf : leaves) {
    pieces_.push_back(std::move(pieces[leaf.piece]));
  }
}

void PieceTree::number_pieces() {
  std::uint32_t number = 0;
  for (Piece& piece : pieces_) {
    piece.number = number++;
  }
}

void PieceTree::search(const Region& region,
                       FunctionRef<void(std::uint32_t, const Aabb&)> visit) const {
  if (!pieces_.empty()) {
    search_node(boxes_.data(), 0, static_cast<std::uint32_t>(pieces_.size()), region, visit);
  }
}

}  // namespace foretick::detail
