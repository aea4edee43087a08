#include "behavior/character/surface.hpp"

#include <array>

#include "narrowphase/contact_points.hpp"

namespace foretick::detail::walking {
namespace {

/// Unit vectors whose product exceeds this point the same way.
constexpr double aligned = 1 - 1e-9;

/// A rounded part of a one-way obstacle is solid within 45 degrees of its direction.
constexpr double one_way_cone = 0.7071;

/// How many skins off a surface to look for more solid, which would make that surface an inner
/// edge.
constexpr double probe_skins = 4;

/// A cliff that falls by more than this for each unit outward has true ledges, however narrow.
constexpr double cliff_grade = 8;

/// One end of the stretch along which two pieces meet.
struct Spot {
  Vec2 point{};
  Vec2 face{};
  bool is_corner = false;
};

/// Answers the questions that decide what one meeting is.
class Judge {
 public:
  Judge(const Senses& senses, const Meeting& meeting)
      : senses_(senses),
        figure_(senses.figure),
        meeting_(meeting),
        shape_{meeting.obstacle.shape.geometry, pose_of(meeting.obstacle, meeting.time)},
        normal_(-meeting.separation.normal),
        outward_(meeting.obstacle.one_way ? rotate(shape_.pose.rotation, *meeting.obstacle.one_way)
                                          : figure_.up) {
    const Manifold manifold = manifold_of(meeting.own, meeting.piece, meeting.separation,
                                          meeting.separation.distance + figure_.skin / 4);
    count_ = manifold.count;
    for (std::uint32_t i = 0; i < count_; ++i) {
      spots_[i] = spot_at(manifold.points[i].point - (manifold.points[i].separation / 2) * normal_);
    }
  }

  [[nodiscard]] std::optional<Surface> verdict() const {
    Surface surface{.obstacle = &meeting_.obstacle,
                    .distance = meeting_.separation.distance,
                    .point = 0.5 * (spots().front().point + spots().back().point),
                    .normal = normal_,
                    .face = count_ == 1 ? spots_[0].face : normal_};
    if (bears_weight()) {
      surface.scree = scree();
      surface.is_footing = !surface.scree;
    }

    if (!meeting_.obstacle.one_way || is_one_way_face(surface.is_footing)) {
      return surface;
    }

    const Spot& first = spots().front();
    const Spot& last = spots().back();
    const Spot& top = figure_.height_of(first.point - last.point) > 0 ? first : last;
    if (meeting_.arrival == Arrival::already_there || figure_.is_walkable(normal_) ||
        !is_riser(top)) {
      return std::nullopt;
    }
    return Surface{surface.obstacle, surface.distance, top.point, normal_, top.face, false, true};
  }

 private:
  [[nodiscard]] std::span<const Spot> spots() const { return {spots_.data(), count_}; }

  [[nodiscard]] Spot spot_at(Vec2 point) const {
    const Convex& piece = meeting_.piece;
    if (piece.count == 1 || piece.radius > 0) {
      return {point, normal_};
    }

    for (std::uint32_t i = 0; i < piece.count; ++i) {
      if (taxicab_length(piece.corners[i].point - point) <= figure_.skin / 4) {
        const Vec2 before = piece.corners[piece.previous(i)].normal;
        const Vec2 after = piece.corners[i].normal;
        return {point, dot(before, outward_) > dot(after, outward_) ? before : after, true};
      }
    }
    return {point, normal_};
  }

  /// Whether a spot is no more than a step above where the steepest slope would touch the foot.
  [[nodiscard]] bool is_within_step(const Spot& spot) const {
    const Convex& own = meeting_.own;
    const double lean = figure_.level_of(normal_) < 0 ? figure_.max_grade : -figure_.max_grade;
    const Vec2 inward = figure_.least_upright * (lean * figure_.side - figure_.up);
    const Vec2 rim =
        own.kind == Convex::Kind::ellipse ? furthest_point(own.axes, inward) : own.radius * inward;
    const Vec2 grip = own.corners[furthest_corner(own, inward)].point + rim;
    return figure_.height_of(spot.point - grip) <= figure_.step_height;
  }

  /// Whether there is more solid just off a surface, in this obstacle or in any two-way one.
  [[nodiscard]] bool is_covered(Vec2 point, Vec2 direction) const {
    const Vec2 probe = point + probe_skins * figure_.skin * direction;
    return std::ranges::any_of(senses_.obstacles, [&](const Obstacle& other) {
      return (&other == &meeting_.obstacle || !other.one_way) &&
             is_solid_at({other.shape.geometry, pose_of(other, meeting_.time)}, probe,
                         figure_.skin);
    });
  }

  /// The joints of a floor that the character is passing through must not catch it.
  [[nodiscard]] bool is_passed_joint(const Spot& spot) const {
    const auto is_passed = [&](const Convex& piece) {
      return separation_of(meeting_.own, piece).distance < -figure_.skin;
    };
    return meeting_.arrival != Arrival::already_there && spot.is_corner &&
           any_piece_near(shape_, spot.point, spot.point, figure_.skin, is_passed);
  }

  /// A round foot meets the edge of a step at a steep angle, yet stands on its tread.
  [[nodiscard]] bool bears_weight() const {
    const Spot& spot = spots_[0];
    if (count_ == 2 || !spot.is_corner || dot(spot.face, normal_) > aligned) {
      return figure_.is_walkable(normal_);
    }

    const bool is_on_tread = figure_.height_of(normal_) >= wall_upright &&
                             figure_.is_walkable(spot.face) && is_within_step(spot);
    return (figure_.is_walkable(normal_) || is_on_tread) && !is_covered(spot.point, spot.face);
  }

  /// A ledge is part of a steep slope if, within the character's thickness, the obstacle both
  /// rises on one side and falls on the other by more than could be walked or stepped.
  [[nodiscard]] std::optional<Vec2> scree() const {
    const auto offset_of = [&](const Spot& spot) {
      return figure_.level_of(spot.point - meeting_.position - figure_.sole);
    };
    const Spot& first = spots().front();
    const Spot& last = spots().back();
    const Spot& brink = std::abs(offset_of(first)) < std::abs(offset_of(last)) ? first : last;
    if (!brink.is_corner || offset_of(first) * offset_of(last) <= 0) {
      return std::nullopt;
    }

    const double run = figure_.thickness;
    const double rise = std::max(run * figure_.max_grade, figure_.step_height);
    const Vec2 uphill = offset_of(brink) > 0 ? figure_.side : -figure_.side;
    const Vec2 beyond = brink.point - run * uphill;
    const Vec2 beside = brink.point - (run / 2) * uphill;
    if (!is_solid_at(shape_, brink.point + run * uphill + rise * figure_.up, 0) ||
        is_crossed(shape_, beyond, beyond - rise * figure_.up) ||
        !is_crossed(shape_, beside, beside - (cliff_grade * run / 2) * figure_.up)) {
      return std::nullopt;
    }

    const Vec2 normal = run * figure_.up - rise * uphill;
    return normal / length(normal);
  }

  /// Whether the character's foot is part way through the obstacle, close to where they meet.
  /// A piece that it only slips past is counted if `slipping`.
  [[nodiscard]] bool is_foot_inside(bool slipping) const {
    const auto is_passed = [&](const Convex& piece) {
      const Separation gap = separation_of(meeting_.own, piece);
      const bool is_beside = std::abs(figure_.height_of(gap.normal)) < wall_upright;
      return gap.distance < (slipping && is_beside ? figure_.skin : -figure_.skin);
    };
    return std::ranges::any_of(spots(), [&](const Spot& spot) {
      return any_piece_near(shape_, spot.point, spot.point, figure_.thickness / 2, is_passed);
    });
  }

  /// Whether the obstacle is solid just under the meeting, well out to both sides.
  [[nodiscard]] bool is_level_floor() const {
    const Vec2 under = spots_[0].point - probe_skins * figure_.skin * figure_.up;
    return std::ranges::all_of(std::array{figure_.side, -figure_.side}, [&](Vec2 way) {
      const double reach =
          extent_along(meeting_.own, way) - dot(under, way) + 2 * figure_.thickness;
      return is_solid_at(shape_, under + reach * way, figure_.skin);
    });
  }

  /// A character that is part way through a slope of pixels meets the treads downhill of its foot.
  /// They must not catch it, unlike a level floor that merely has something standing on it.
  [[nodiscard]] bool is_falling_through() const {
    if (senses_.dropping_through == &meeting_.obstacle) {
      return is_foot_inside(true);
    }
    const bool may_be_tread = has_area(meeting_.piece) && (count_ == 2 || spots_[0].is_corner);
    return meeting_.arrival == Arrival::in_flight && may_be_tread && is_foot_inside(false) &&
           !is_level_floor();
  }

  [[nodiscard]] bool is_one_way_face(bool is_footing) const {
    const double facing = dot(normal_, outward_);
    const bool is_flat = count_ == 2 || !spots_[0].is_corner;
    if (facing < wall_upright || !(is_footing || is_flat || facing >= one_way_cone)) {
      return false;
    }

    const auto is_open = [&](const Spot& spot) {
      return !is_covered(spot.point, is_flat ? normal_ : spot.face) && !is_passed_joint(spot);
    };
    return std::ranges::any_of(spots(), is_open) && !is_falling_through();
  }

  /// In flight only the riser of a staircase counts, and not the end of a floor.
  [[nodiscard]] bool is_riser(const Spot& top) const {
    if (!top.is_corner || !figure_.is_walkable(top.face) ||
        dot(top.face, outward_) < wall_upright || !is_within_step(top) ||
        is_covered(top.point, normal_) || is_covered(top.point, top.face) || is_passed_joint(top)) {
      return false;
    }

    const Vec2 before = top.point + probe_skins * figure_.skin * normal_;
    return meeting_.arrival == Arrival::on_foot ||
           (is_crossed(shape_, before, before - figure_.step_height * figure_.up) &&
            !is_falling_through());
  }

  const Senses& senses_;
  const Figure& figure_;
  const Meeting& meeting_;
  Placed shape_;
  Vec2 normal_;
  Vec2 outward_;  ///< Where the faces that matter look.
  std::array<Spot, 2> spots_{};
  std::uint32_t count_ = 0;
};

}  // namespace

std::optional<Surface> Senses::surface_of(const Meeting& meeting) const {
  std::optional<Surface> surface = Judge(*this, meeting).verdict();
  if (surface) {
    surface->part = meeting.obstacle.shape.geometry->part_of(meeting.piece.number);
  }
  return surface;
}

}  // namespace foretick::detail::walking
