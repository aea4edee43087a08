#pragma once

#include <atomic>
#include <deque>

#include "query/space_source.hpp"

namespace foretick::detail {

struct Listed {
  Shape shape;
  Vec2 position{};
  double angle = 0;
  std::string layer = "default";
  bool sensor = false;
  bool collidable = true;
};

/// A list of entities, with ids from 1, that is searched by brute force. It visits backward and
/// some entities twice, as a source may.
class ListedSource : public SpaceSource {
 public:
  explicit ListedSource(std::vector<Listed> entities, const Settings& settings = {},
                        int threads = 0)
      : entities_(std::move(entities)), settings_(settings), arena_(threads) {
    for (const Listed& entity : entities_) {
      const Placed shape{&geometries_.emplace_back(entity.shape),
                         {entity.position, rotation_of(entity.angle)}};
      occupants_.push_back(
          {occupants_.size() + 1, shape, &entity.layer, entity.sensor, entity.collidable});
      boxes_.push_back(bounds_of(shape));
      bounds_ = merged(bounds_, boxes_.back());
    }
  }

  void visit(const Aabb& box, FunctionRef<void(const Occupant&)> visitor) const override {
    const std::vector<Aabb> images = images_of(box);
    for (std::size_t i = boxes_.size(); i-- > 0;) {
      for (const Aabb& image : images) {
        for (std::size_t repeat = 0; repeat <= i % 2 && overlaps(image, boxes_[i]); ++repeat) {
          ++visits;
          visitor(occupants_[i]);
        }
      }
    }
  }

  [[nodiscard]] Aabb bounds() const override { return bounds_; }
  [[nodiscard]] std::size_t size() const override { return entities_.size(); }
  [[nodiscard]] const Settings& settings() const override { return settings_; }
  [[nodiscard]] const Arena& arena() const override { return arena_; }

  mutable std::atomic<std::size_t> visits = 0;

 private:
  [[nodiscard]] std::vector<Aabb> images_of(const Aabb& box) const {
    if (!settings_.bounds) {
      return {box};
    }
    const Vec2 period = settings_.bounds->max - settings_.bounds->min;
    std::vector<Aabb> images;
    for (const double x : {-period.x, 0.0, period.x}) {
      for (const double y : {-period.y, 0.0, period.y}) {
        images.push_back(shifted(box, {x, y}));
      }
    }
    return images;
  }

  std::vector<Listed> entities_;
  Settings settings_;
  Arena arena_;
  std::deque<Geometry> geometries_;
  std::vector<Occupant> occupants_;
  std::vector<Aabb> boxes_;
  Aabb bounds_;
};

inline Space space_of(std::vector<Listed> entities, const Settings& settings = {},
                      int threads = 0) {
  return make_space(std::make_shared<ListedSource>(std::move(entities), settings, threads));
}

}  // namespace foretick::detail
