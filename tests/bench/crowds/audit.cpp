#include "crowds/audit.hpp"

#include <algorithm>
#include <cmath>
#include <string>

#include "race.hpp"

namespace foretick::bench {
namespace {

// A solver can be made faster by letting a heap sag, so Foretick's may be lower than a peer's by
// only a small share of a body's width. It may be higher by what the peer's own has sagged.
constexpr double sag_share = 0.1;

// Motion in a crowd is chaotic, so heights may also differ by a share of the way that bodies went.
// That is the larger of a fixed share, and some standard errors of a mean over the bodies.
constexpr double travel_share = 0.05;
constexpr double standard_errors = 3;

/// Overlaps that differ by less are the same but for the rounding of floats.
constexpr double overlap_rounding = 1e-5;

bool is_finite(const EntityState& state) {
  return std::isfinite(state.position.x + state.position.y + state.angle);
}

Vec2 point_of(const EntityState& state, Vec2 local) {
  const double cos = std::cos(state.angle);
  const double sin = std::sin(state.angle);
  return {state.position.x + cos * local.x - sin * local.y,
          state.position.y + sin * local.x + cos * local.y};
}

std::vector<double> body_widths(const workloads::Workload& workload) {
  std::vector<double> widths;
  for (const EntitySpec& entity : workload.entities) {
    if (entity.motion == Motion::dynamic) {
      widths.push_back(std::sqrt(detail::Geometry(entity.shape).measures().area));
    }
  }
  return widths;
}

double height_tolerance(const Work& peer, double gap) {
  const double chance = standard_errors / std::sqrt(static_cast<double>(peer.bodies));
  return sag_share * peer.body_width + (gap < 0 ? 0 : peer.sag) +
         std::max(travel_share, chance) * peer.mean_travel;
}

std::string both(double own, double peer) { return rounded(own) + " and " + rounded(peer); }

const char* marked(bool passed) { return passed ? "" : " (FAILS)"; }

}  // namespace

Audit::Audit(const workloads::Crowd& crowd)
    : crowd_(&crowd),
      gauge_(crowd.workload),
      lost_(crowd.workload.entities.size()),
      starts_(lost_.size()) {
  for (const EntitySpec& entity : crowd.workload.entities) {
    centroids_.push_back(detail::Geometry(entity.shape).measures().centroid);
  }
}

void Audit::start_from(std::span<const EntityState> states) {
  for (const EntityState& state : states) {
    starts_[state.id - 1] = state.position;
  }
}

void Audit::sample(std::vector<EntityState> states, int tick) {
  std::erase_if(states, [](const EntityState& state) { return !is_finite(state); });
  note_losses(states, tick);
  const OverlapGauge::Depths depths = gauge_.measure(states);
  overlaps_.push_back(depths.deepest);
  note_places(states, depths.mean);
  note_joints(states);
}

Work Audit::work() const {
  const std::vector<double> widths = body_widths(crowd_->workload);
  return {.lost = static_cast<std::size_t>(std::count(lost_.begin(), lost_.end(), true)),
          .mean_height = mean(heights_),
          .mean_travel = mean(travels_),
          .mean_overlap = mean(overlaps_),
          .max_overlap = std::ranges::max(overlaps_),
          .sag = mean(sags_) / median(widths),
          .mean_joint_gap = mean(joint_gaps_),
          .max_joint_gap = max_joint_gap_,
          .bodies = widths.size(),
          .body_width = median(widths)};
}

void Audit::note_losses(std::span<const EntityState> states, int tick) {
  const double seconds = static_cast<double>(tick) / crowd_->workload.settings.tick_rate;
  std::vector<bool> held(lost_.size());
  for (const EntityState& state : states) {
    const EntitySpec& entity = crowd_->workload.entities[state.id - 1];
    held[state.id - 1] =
        entity.motion != Motion::dynamic ||
        crowd_->holds({entity.position, point_of(state, centroids_[state.id - 1]), seconds});
  }

  for (std::size_t i = 0; i < lost_.size(); ++i) {
    lost_[i] = lost_[i] || !held[i];
  }
}

/// Leaves out the lost, whose fall would be taken for sag.
void Audit::note_places(std::span<const EntityState> states, double mean_depth) {
  std::vector<double> heights;
  std::vector<double> travels;
  for (const EntityState& state : states) {
    const EntitySpec& entity = crowd_->workload.entities[state.id - 1];
    if (entity.motion == Motion::dynamic && !lost_[state.id - 1]) {
      const auto [x, y] = state.position;
      heights.push_back(y);
      const Vec2 start = starts_[state.id - 1];
      travels.push_back(std::hypot(x - start.x, y - start.y));
    }
  }
  heights_.push_back(mean(heights));
  travels_.push_back(mean(travels));
  sags_.push_back(heights.empty() ? 0 : mean_depth * (heights_.back() - std::ranges::min(heights)));
}

void Audit::note_joints(std::span<const EntityState> states) {
  // An entity that is missing has been counted as lost.
  const auto place_of = [&](EntityId id, Vec2 anchor) {
    const auto state =
        std::ranges::lower_bound(states.first(states.size() - 1), id, {}, &EntityState::id);
    return point_of(*state, anchor);
  };

  std::vector<double> gaps;
  for (const JointSpec& joint : crowd_->workload.joints) {
    const Vec2 a = place_of(joint.a, joint.anchor_a.value());
    const Vec2 b = place_of(joint.b, joint.anchor_b.value());
    gaps.push_back(std::hypot(b.x - a.x, b.y - a.y));
    max_joint_gap_ = std::max(max_joint_gap_, gaps.back());
  }
  joint_gaps_.push_back(gaps.empty() ? 0 : mean(gaps));
}

Check compare_crowds(const Work& own, const Work& peer, Likeness likeness) {
  const double gap = own.mean_height - peer.mean_height;
  const double tolerance = height_tolerance(peer, gap);

  const bool whole = own.lost == 0;
  const bool level = !likeness.height || std::abs(gap) <= tolerance;
  const bool apart = !likeness.overlap || own.mean_overlap <= peer.mean_overlap + overlap_rounding;

  const bool joined =
      own.mean_joint_gap <= peer.mean_joint_gap && own.max_joint_gap <= peer.max_joint_gap;
  const std::string joints =
      peer.max_joint_gap == 0
          ? ""
          : "; joint error " + both(own.mean_joint_gap, peer.mean_joint_gap) + ", at most " +
                both(own.max_joint_gap, peer.max_joint_gap) + marked(joined);

  return {whole && level && apart && joined,
          "lost " + std::to_string(own.lost) + " and " + std::to_string(peer.lost) + marked(whole) +
              "; mean height " + (gap < 0 ? "" : "+") + rounded(gap) + " of " + rounded(tolerance) +
              marked(level) + "; overlap " + both(own.mean_overlap, peer.mean_overlap) +
              marked(apart) + ", at most " + both(own.max_overlap, peer.max_overlap) + joints};
}

}  // namespace foretick::bench
