#include "geometry/pixel_tree.hpp"

#include <bit>
#include <variant>

#include "math/digest.hpp"

namespace foretick::detail {

using Quarters = std::array<Quad, 4>;

struct Quad::Mixed {
  PixelSummary summary;
  std::variant<Tile, Quarters> content;
};

namespace {

PixelBox quarter_of(const PixelBox& square, std::size_t index) {
  const int side = square.width() / 2;
  const int left = square.left + (index % 2 == 0 ? 0 : side);
  const int top = square.top + (index < 2 ? 0 : side);
  return {left, top, left + side, top + side};
}

PixelBox merged(const PixelBox& a, const PixelBox& b) {
  if (a.is_empty() || b.is_empty()) {
    return a.is_empty() ? b : a;
  }
  return {std::min(a.left, b.left), std::min(a.top, b.top), std::max(a.right, b.right),
          std::max(a.bottom, b.bottom)};
}

std::uint64_t area_of(const PixelBox& box) {
  return static_cast<std::uint64_t>(box.width()) * static_cast<std::uint64_t>(box.height());
}

PixelSummary summary_of(const Quad& quad, const PixelBox& square) {
  if (quad.is_full) {
    return {square, area_of(square), digest_of(square.left, square.top, square.width())};
  }
  return quad.mixed ? quad.mixed->summary : PixelSummary{};
}

PixelSummary summary_of(const Tile& tile, const PixelBox& square) {
  PixelSummary summary;
  Digest digest;
  int row = square.top;
  for (const std::uint64_t word : tile) {
    const PixelBox line{square.left + std::countr_zero(word), row,
                        square.right - std::countl_zero(word), row + 1};
    summary.bounds = merged(summary.bounds, line);
    summary.count += static_cast<std::uint64_t>(std::popcount(word));
    digest.add(word);
    ++row;
  }
  summary.digest = digest.add(square.left, square.top).value();
  return summary;
}

PixelSummary summary_of(const Quarters& quarters, const PixelBox& square) {
  PixelSummary whole;
  for (std::size_t i = 0; i < quarters.size(); ++i) {
    const PixelSummary part = summary_of(quarters[i], quarter_of(square, i));
    whole = {merged(whole.bounds, part.bounds), whole.count + part.count,
             whole.digest + part.digest};
  }
  return whole;
}

template <class Content>
Quad quad_of(const Content& content, const PixelBox& square) {
  const PixelSummary summary = summary_of(content, square);
  if (summary.count == 0 || summary.count == area_of(square)) {
    return {.is_full = summary.count > 0};
  }
  return {std::make_shared<const Quad::Mixed>(Quad::Mixed{summary, content})};
}

/// What a quad holds, with `uniform` for each item of one that is empty or full.
template <class Content>
Content content_of(const Quad& quad, const typename Content::value_type& uniform) {
  if (quad.mixed) {
    return std::get<Content>(quad.mixed->content);
  }
  Content content;
  content.fill(uniform);
  return content;
}

struct Painter {
  [[nodiscard]] Quad paint(const Quad& quad, const PixelBox& square) const {
    const PixelBox inside = intersection(square, frame);
    if (inside.is_empty() || (!quad.mixed && quad.is_full == solid)) {
      return quad;
    }

    const Stencil::Cover cover = stencil.cover_of(inside);
    if (cover == Stencil::Cover::none) {
      return quad;
    }
    if (cover == Stencil::Cover::all && (!solid || inside == square)) {
      return {.is_full = solid};
    }
    return square.width() == tile_side ? paint_tile(quad, square) : paint_quarters(quad, square);
  }

  [[nodiscard]] Quad paint_tile(const Quad& quad, const PixelBox& square) const {
    const PixelBox inside = intersection(square, frame);
    auto tile = content_of<Tile>(quad, quad.is_full ? ~std::uint64_t{0} : 0);
    for (int row = inside.top; row < inside.bottom; ++row) {
      const std::uint64_t covered = stencil.word(inside.left, inside.right, row);
      std::uint64_t& word = tile[static_cast<std::size_t>(row - square.top)];
      word = solid ? word | covered : word & ~covered;
    }
    return quad_of(tile, square);
  }

  [[nodiscard]] Quad paint_quarters(const Quad& quad, const PixelBox& square) const {
    auto quarters = content_of<Quarters>(quad, quad);
    for (std::size_t i = 0; i < quarters.size(); ++i) {
      quarters[i] = paint(quarters[i], quarter_of(square, i));
    }
    return quad_of(quarters, square);
  }

  const Stencil& stencil;
  PixelBox frame;
  bool solid;
};

void search_quad(const Quad& quad, const PixelBox& square,
                 FunctionRef<bool(const PixelBox&)> matters,
                 FunctionRef<void(const PixelLeaf&)> visit) {
  if (!quad.mixed) {
    if (quad.is_full && matters(square)) {
      visit({square});
    }
    return;
  }
  if (!matters(quad.mixed->summary.bounds)) {
    return;
  }

  if (const auto* quarters = std::get_if<Quarters>(&quad.mixed->content)) {
    for (std::size_t i = 0; i < quarters->size(); ++i) {
      search_quad((*quarters)[i], quarter_of(square, i), matters, visit);
    }
  } else {
    visit({square, &std::get<Tile>(quad.mixed->content)});
  }
}

}  // namespace

bool operator==(const Quad& a, const Quad& b) {
  if (!a.mixed || !b.mixed || a.mixed == b.mixed) {
    return a.mixed == b.mixed && a.is_full == b.is_full;
  }
  return a.mixed->summary.digest == b.mixed->summary.digest && a.mixed->content == b.mixed->content;
}

PixelTree::PixelTree(int width, int height) : frame_{0, 0, width, height} {
  const auto longest = static_cast<unsigned>(std::max({width, height, tile_side}));
  const auto side = static_cast<int>(std::bit_ceil(longest));
  square_ = {0, 0, side, side};
}

PixelTree PixelTree::painted(const Stencil& stencil, bool solid) const {
  PixelTree tree = *this;
  tree.root_ = Painter{stencil, frame_, solid}.paint(root_, square_);
  return tree;
}

PixelSummary PixelTree::summary() const { return summary_of(root_, square_); }

bool PixelTree::is_solid(int column, int row) const {
  if (column < 0 || row < 0 || column >= frame_.right || row >= frame_.bottom) {
    return false;
  }
  const PixelLeaf leaf = leaf_at(column, row);
  return !leaf.square.is_empty() && (leaf.word_at(column, row) & 1U) != 0;
}

PixelLeaf PixelTree::leaf_at(int column, int row) const {
  const Quad* quad = &root_;
  PixelBox square = square_;
  while (quad->mixed) {
    if (const auto* tile = std::get_if<Tile>(&quad->mixed->content)) {
      return {square, tile};
    }
    const int half = square.width() / 2;
    const std::size_t index = ((row & half) == 0 ? 0U : 2U) + ((column & half) == 0 ? 0U : 1U);
    quad = &std::get<Quarters>(quad->mixed->content)[index];
    square = quarter_of(square, index);
  }
  return {quad->is_full ? square : PixelBox{}};
}

void PixelTree::search(FunctionRef<bool(const PixelBox&)> matters,
                       FunctionRef<void(const PixelLeaf&)> visit) const {
  search_quad(root_, square_, matters, visit);
}

bool operator==(const PixelTree& a, const PixelTree& b) {
  return a.frame_ == b.frame_ && a.root_ == b.root_;
}

}  // namespace foretick::detail
