#include "geometry/geometry.hpp"

#include <algorithm>
#include <iterator>

#include "geometry/boxes.hpp"
#include "geometry/inner_edges.hpp"
#include "geometry/measures.hpp"
#include "geometry/outline.hpp"
#include "geometry/pixel_pieces.hpp"
#include "geometry/shape_pieces.hpp"
#include "math/assert.hpp"
#include "math/range_check.hpp"

namespace foretick::detail {
namespace {

template <class Sized>
Vec2 checked_size(const Sized& shape) {
  check_size(shape);
  return {shape.width, shape.height};
}

std::shared_ptr<const Outline> with_inner_edges_covered(const Outline& outline) {
  if (outline.pixels) {
    return std::make_shared<const Outline>(std::get<Mask>(outline.source), true);
  }
  const std::span<const Piece> own = outline.tree.pieces();
  std::vector<Piece> pieces = inner_edge_covers(outline.tree);
  pieces.insert(pieces.begin(), own.begin(), own.end());
  return std::make_shared<const Outline>(Shape{}, PieceTree(std::move(pieces)));
}

}  // namespace

Geometry::Geometry(const Shape& shape) {
  if (const auto* circle = std::get_if<Circle>(&shape)) {
    check_size(*circle);
    measures_ = disc_measures(circle->radius);
  } else if (const auto* radial = std::get_if<Radial>(&shape)) {
    form_ = Form::radial;
    size_ = checked_size(*radial);
    measures_ = disc_measures(radius_of(*radial));
  } else if (const auto* box = std::get_if<Box>(&shape)) {
    form_ = Form::box;
    size_ = checked_size(*box);
    measures_ = box_measures(size_);
  } else if (const auto* ellipse = std::get_if<Ellipse>(&shape)) {
    form_ = Form::ellipse;
    size_ = checked_size(*ellipse);
    measures_ = ellipse_measures(size_);
  } else if (const auto* mask = std::get_if<Mask>(&shape)) {
    form_ = Form::mask;
    outline_ = std::make_shared<const Outline>(*mask, false);
    measures_ = outline_->pixels->measures();
  } else {
    set_pieces(shape, pieces_of(shape));
  }
}

void Geometry::set_pieces(Shape source, std::vector<Piece> pieces) {
  PieceTree tree(std::move(pieces));
  tree.number_pieces();
  form_ = tree.pieces().size() == 1 ? Form::one_piece : Form::many_pieces;
  measures_ = measures_of(tree.pieces());
  outline_ = std::make_shared<const Outline>(std::move(source), std::move(tree));

  // Only a part's position can round a checked shape away to nothing.
  if (!(measures_.thickness > 0)) {
    throw Error(ErrorCode::invalid_argument, "compound.parts",
                "are too small for their distance from the origin");
  }
}

std::uint16_t Geometry::part_in_outline(std::uint32_t piece) const {
  const std::span<const Piece> pieces = outline_->tree.pieces();
  return piece < pieces.size() ? pieces[piece].part : std::uint16_t{0};
}

Geometry Geometry::only(FunctionRef<bool(std::uint16_t part)> keeps) const {
  std::vector<Piece> pieces;
  std::ranges::copy_if(outline_->tree.pieces(), std::back_inserter(pieces),
                       [&](const Piece& piece) { return keeps(piece.part); });
  FORETICK_ASSERT(!pieces.empty());

  Geometry some;
  some.set_pieces({}, std::move(pieces));
  return some;
}

Geometry Geometry::about(Vec2 centroid, double gyration_squared) const {
  Geometry moved = *this;
  moved.measures_.centroid = centroid;
  moved.measures_.gyration_squared = gyration_squared;
  moved.measures_.reach = reach_from(centroid, outline_->tree.pieces());

  // An outline remembers a covered copy of its geometry, with that one's measures.
  moved.outline_ = std::make_shared<const Outline>(outline_->source, outline_->tree);
  return moved;
}

Geometry Geometry::half_plane(Vec2 normal) {
  Geometry plane;
  plane.measures_ = {.reach = infinity, .thickness = infinity};
  plane.form_ = Form::half_plane;
  plane.size_ = normal;
  return plane;
}

Shape Geometry::shape() const {
  switch (form_) {
    case Form::radial:
      return Radial{size_.x, size_.y};
    case Form::box:
      return Box{size_.x, size_.y};
    case Form::ellipse:
      return Ellipse{size_.x, size_.y};
    default:
      return outline_ ? outline_->source : Circle{measures_.reach};
  }
}

const PixelGrid* Geometry::pixels() const {
  return form_ == Form::mask ? &*outline_->pixels : nullptr;
}

const Geometry& Geometry::covered_for(const Geometry& other) const {
  if (is_one_piece() || !other.outline_ || !other.outline_->has_lines) {
    return *this;
  }

  std::call_once(outline_->covered_made, [this] {
    Geometry covered = *this;
    covered.outline_ = with_inner_edges_covered(*outline_);
    outline_->covered = std::move(covered);
  });
  return *outline_->covered;
}

Aabb Geometry::local_bounds() const {
  if (outline_) {
    return outline_->pixels ? outline_->pixels->bounds() : outline_->tree.bounds();
  }
  const bool is_sized = form_ == Form::box || form_ == Form::ellipse;
  return box_around({}, is_sized ? 0.5 * size_ : Vec2{measures_.reach, measures_.reach});
}

void Geometry::for_each_piece(const Region& region,
                              FunctionRef<void(std::uint32_t, const Aabb&)> visit) const {
  if (const PixelGrid* grid = pixels()) {
    for_each_pixel_piece(*grid, region, visit);
    if (outline_->covers_inner_edges) {
      for_each_pixel_cover(*grid, region, visit);
    }
  } else if (outline_) {
    outline_->tree.search(region, visit);
  } else if (const Aabb box = local_bounds(); overlaps(box, region.box)) {
    visit(0, box);
  }
}

}  // namespace foretick::detail
