#include "draw/painter.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "draw/joint_outline.hpp"
#include "draw/outline.hpp"
#include "draw/palette.hpp"

namespace foretick::server {
namespace {

constexpr Rgb backdrop_colour = 0x0d1117;
constexpr Rgb floor_colour = 0x151c28;
constexpr Rgb bounds_colour = 0x46536b;
constexpr Rgb scenery_colour = 0x93a4bf;
constexpr Rgb hit_colour = 0xfff3bf;
constexpr Rgb joint_colour = 0xe3c19b;
constexpr Rgb break_colour = 0xff6b6b;

/// `fill` and `line` are opacities.
struct Look {
  double fill;
  double line;
  bool dashed = false;
  bool hides_what_is_behind = false;
};

constexpr Look moving_look{.fill = 0.7, .line = 1, .hides_what_is_behind = true};
constexpr Look fixed_look{.fill = 0.22, .line = 0.7};
constexpr Look sensor_look{.fill = 0.1, .line = 0.9, .dashed = true};
constexpr Look ghost_look{.fill = 0.16, .line = 0.85};
constexpr double ghost_joint_opacity = 0.45;

/// Many marks of one kind are made fainter, so that they do not bury the rest.
double crowd_opacity(std::size_t count) {
  return std::clamp(6 / std::sqrt(static_cast<double>(count) + 1), 0.12, 1.0);
}

class Painter {
 public:
  Painter(cairo_t* context, const Picture& picture, const Framing& framing)
      : context_(context), picture_(picture), framing_(framing) {
    // What is there now has first pick of the colours.
    for (const Figure& figure : picture.figures) {
      (void)palette_.colour_of(figure.layer);
    }
  }

  void paint() {
    cairo_set_line_cap(context_, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(context_, CAIRO_LINE_JOIN_ROUND);
    paint_backdrop();

    paint_figures(true);
    for (const Trail& trail : picture_.trails) {
      paint_trail(trail);
    }
    for (const Figure& ghost : picture_.ghosts) {
      paint_figure(ghost, ghost_look);
    }
    paint_joints(picture_.ghost_joints, ghost_joint_opacity);
    paint_figures(false);
    paint_joints(picture_.joints, 1);
    for (const Vec2 hit : picture_.hits) {
      paint_hit(hit);
    }
    for (const Vec2 point : picture_.breaks) {
      paint_break(point);
    }
  }

 private:
  void set_colour(Rgb colour, double opacity = 1) {
    const auto channel = [&](unsigned shift) { return ((colour >> shift) & 0xFFU) / 255.0; };
    cairo_set_source_rgba(context_, channel(16), channel(8), channel(0), opacity);
  }

  void set_pen(double width, bool dashed = false) {
    constexpr std::array<double, 2> dashes{4, 4};
    cairo_set_line_width(context_, width);
    cairo_set_dash(context_, dashes.data(), dashed ? 2 : 0, 0);
  }

  void line_to(Vec2 point) {
    const auto [x, y] = framing_.to_image(point);
    cairo_line_to(context_, x, y);
  }

  void paint_backdrop() {
    const std::optional<Bounds>& bounds = picture_.settings.bounds;
    set_colour(bounds ? backdrop_colour : floor_colour);
    cairo_paint(context_);
    if (!bounds) {
      return;
    }

    const Vec2 from = framing_.to_image(bounds->min);
    const Vec2 to = framing_.to_image(bounds->max);
    cairo_rectangle(context_, from.x, from.y, to.x - from.x, to.y - from.y);
    set_colour(floor_colour);
    cairo_fill_preserve(context_);
    set_colour(bounds_colour);
    set_pen(bounds->edge == Edge::bounce ? 2 : 1, bounds->edge != Edge::bounce);
    cairo_stroke_preserve(context_);
    if (bounds->edge == Edge::wrap) {
      cairo_clip(context_);
    }
    cairo_new_path(context_);
  }

  void paint_figures(bool fixed) {
    for (const Figure& figure : picture_.figures) {
      if (figure.fixed == fixed) {
        paint_figure(figure, figure.sensor ? sensor_look : (fixed ? fixed_look : moving_look));
      }
    }
  }

  void paint_figure(const Figure& figure, const Look& look) {
    for (const Outline& outline : outlines_of(figure, framing_.resolution())) {
      const Part* part = outline.part;
      const bool is_sensor_part = part != nullptr && part->sensor;
      const std::string& layer = part != nullptr && part->layer ? *part->layer : figure.layer;
      const bool is_scenery =
          figure.fixed && !figure.sensor && !is_sensor_part && layer == "default";
      paint_outline(outline, is_scenery ? scenery_colour : palette_.colour_of(layer),
                    is_sensor_part ? sensor_look : look);
    }
  }

  void paint_joints(const std::vector<JointFigure>& joints, double opacity) {
    const double line = opacity * crowd_opacity(joints.size() / 8);
    for (const JointFigure& joint : joints) {
      paint_outline(cord_outline(joint, framing_.resolution()), joint_colour,
                    {.fill = 0, .line = line, .dashed = joint.cord == JointFigure::Cord::dashed});
      for (const Outline& mark : mark_outlines(joint, framing_.resolution())) {
        paint_outline(mark, joint_colour,
                      {.fill = joint.mark == JointFigure::Mark::dot ? line : 0,
                       .line = line,
                       .hides_what_is_behind = line == 1});
      }
    }
  }

  void paint_outline(const Outline& outline, Rgb colour, const Look& look) {
    for (const Vec2 shift : image_shifts(outline)) {
      add_outline(outline, shift);
      if (outline.closed && look.hides_what_is_behind) {
        set_colour(floor_colour);
        cairo_fill_preserve(context_);
      }
      if (outline.closed) {
        set_colour(colour, look.fill);
        cairo_fill_preserve(context_);
      }
      set_colour(colour, look.line);
      set_pen(outline.closed ? 1.25 : 2, look.dashed);
      cairo_stroke(context_);
    }
  }

  /// Where to draw an outline: in place, and again beyond each seam that it reaches across.
  [[nodiscard]] std::vector<Vec2> image_shifts(const Outline& outline) const {
    std::vector<Vec2> shifts{{}};
    const std::optional<Bounds>& bounds = picture_.settings.bounds;
    if (!bounds || bounds->edge != Edge::wrap) {
      return shifts;
    }

    for (const auto axis : {&Vec2::x, &Vec2::y}) {
      bool below = false;
      bool above = false;
      for (const std::vector<Vec2>& line : outline.lines) {
        for (const Vec2 point : line) {
          below = below || point.*axis < bounds->min.*axis;
          above = above || point.*axis > bounds->max.*axis;
        }
      }

      const double period = bounds->max.*axis - bounds->min.*axis;
      for (const Vec2 shift : std::vector(shifts)) {
        if (below) {
          shifts.emplace_back(shift).*axis += period;
        }
        if (above) {
          shifts.emplace_back(shift).*axis -= period;
        }
      }
    }
    return shifts;
  }

  void add_outline(const Outline& outline, Vec2 shift) {
    for (const std::vector<Vec2>& line : outline.lines) {
      cairo_new_sub_path(context_);
      for (const Vec2 point : line) {
        line_to({point.x + shift.x, point.y + shift.y});
      }
      if (outline.closed) {
        cairo_close_path(context_);
      }
    }
  }

  void paint_trail(const Trail& trail) {
    const std::vector<PathPoint>& points = trail.points;
    for (std::size_t i = 0; i < points.size(); ++i) {
      if (points[i].jump) {
        cairo_new_sub_path(context_);
      }
      const bool is_end = i == 0 || i + 1 == points.size() || points[i].jump || points[i + 1].jump;
      if (is_end ||
          !is_on_the_way(points[i - 1].position, points[i].position, points[i + 1].position)) {
        line_to(points[i].position);
      }
    }
    set_colour(palette_.colour_of(trail.layer), 0.6 * crowd_opacity(picture_.trails.size()));
    set_pen(1.5);
    cairo_stroke(context_);
  }

  /// Leaving such points out keeps an SVG of many straight paths small.
  [[nodiscard]] static bool is_on_the_way(Vec2 before, Vec2 point, Vec2 after) {
    const Vec2 in{point.x - before.x, point.y - before.y};
    const Vec2 out{after.x - point.x, after.y - point.y};
    return std::abs(in.x * out.y - in.y * out.x) < 1e-9 * (in.x * out.x + in.y * out.y);
  }

  void paint_hit(Vec2 hit) {
    const auto [x, y] = framing_.to_image(hit);
    cairo_arc(context_, x, y, 2.5, 0, 2 * std::numbers::pi);
    set_colour(hit_colour, crowd_opacity(picture_.hits.size() / 4));
    cairo_fill(context_);
  }

  void paint_break(Vec2 point) {
    constexpr double reach = 5;
    const auto [x, y] = framing_.to_image(point);
    for (const double rise : {-reach, reach}) {
      cairo_move_to(context_, x - reach, y - rise);
      cairo_line_to(context_, x + reach, y + rise);
    }
    set_colour(break_colour, crowd_opacity(picture_.breaks.size() / 4));
    set_pen(2.5);
    cairo_stroke(context_);
  }

  cairo_t* context_;
  const Picture& picture_;
  const Framing& framing_;
  Palette palette_;
};

}  // namespace

void paint_picture(cairo_t* context, const Picture& picture, const Framing& framing) {
  Painter(context, picture, framing).paint();
}

}  // namespace foretick::server
