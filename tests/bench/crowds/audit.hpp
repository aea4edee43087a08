#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "crowds/overlap_gauge.hpp"
#include "report.hpp"
#include "workloads/crowds.hpp"

namespace foretick::bench {

/// What an engine made of a crowd. Means are over the dynamic bodies, and then over the samples.
struct Work {
  std::size_t lost = 0;  ///< Missing, not finite or out of the enclosure, in any sample.
  double mean_height = 0;
  double mean_travel = 0;   ///< The distance from where a body was when timing began.
  double mean_overlap = 0;  ///< Of each sample's deepest.
  double max_overlap = 0;
  double sag = 0;             ///< How much higher its mean height would be if no bodies overlapped.
  double mean_joint_gap = 0;  ///< Between a hinge's two anchors.
  double max_joint_gap = 0;
  std::size_t bodies = 0;
  double body_width = 0;  ///< The square root of the median area.
};

/// Samples one engine's states as it plays a crowd, which must outlive this.
class Audit {
 public:
  explicit Audit(const workloads::Crowd& crowd);

  /// Travel is measured from these states.
  void start_from(std::span<const EntityState> states);

  void sample(std::vector<EntityState> states, int tick);

  /// Needs a sample.
  [[nodiscard]] Work work() const;

 private:
  void note_losses(std::span<const EntityState> states, int tick);
  void note_places(std::span<const EntityState> states, double mean_depth);
  void note_joints(std::span<const EntityState> states);

  const workloads::Crowd* crowd_;
  OverlapGauge gauge_;
  std::vector<bool> lost_;
  std::vector<Vec2> starts_;
  std::vector<Vec2> centroids_;  // A limb's origin may lie well outside it, and so in the floor.
  std::vector<double> heights_;
  std::vector<double> travels_;
  std::vector<double> overlaps_;
  std::vector<double> joint_gaps_;
  double max_joint_gap_ = 0;
  std::vector<double> sags_;  // Times the width of a body.
};

/// What Foretick's work must have in common with a peer's, beside losing no body.
struct Likeness {
  bool height = false;
  bool overlap = false;
};

/// The peer's losses are reported, and fail nothing.
[[nodiscard]] Check compare_crowds(const Work& own, const Work& peer, Likeness likeness);

}  // namespace foretick::bench
