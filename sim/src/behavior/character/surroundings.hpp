#pragma once

#include "behavior/character/surface.hpp"

namespace foretick::detail::walking {

/// Where the character is, and when.
struct Place {
  Vec2 position{};
  double time = 0;
};

/// Where a move was stopped, a skin short of a surface.
struct Stop {
  double elapsed = 0;  ///< Seconds into a sweep, or the share of a cast.
  Surface surface{};
  Vec2 velocity{};  ///< Of the surface.
};

/// What a move heeds of one-way obstacles.
enum class OneWay : std::uint8_t { nothing, faces, faces_and_risers };

/// Moves a character among obstacles, and keeps track of the room that this takes.
class Surroundings {
 public:
  Surroundings(const Figure& figure, std::span<const Obstacle> obstacles)
      : senses_{figure, obstacles} {}

  [[nodiscard]] const Figure& figure() const { return senses_.figure; }
  [[nodiscard]] std::span<const Obstacle> obstacles() const { return senses_.obstacles; }

  /// No obstacle that stays out of this box has had any effect.
  [[nodiscard]] const Aabb& reached() const { return reached_; }

  /// Null ends a drop.
  void drop_through(const Obstacle* floor) {
    if (senses_.dropping_through != floor) {
      senses_.dropping_through = floor;
      surveyed_.reset();
    }
  }

  [[nodiscard]] const Obstacle* dropping_through() const { return senses_.dropping_through; }

  /// The surfaces that the character touches or is inside. They last until the next call.
  std::span<const Surface> survey(const Place& place);

  /// Moves in no time, as far along `offset` as it can.
  std::optional<Stop> cast(Place& place, Vec2 offset, OneWay heeded = OneWay::faces,
                           std::span<const Obstacle* const> ignored = {});

  /// Follows a parabola among the moving obstacles, until it is stopped or the time is `until`.
  std::optional<Stop> sweep(Place& place, Vec2 velocity, Vec2 acceleration, double until,
                            OneWay heeded, std::span<const Obstacle* const> ignored);

  /// Notes a surface that bears or stopped the character. The last of each obstacle is kept.
  void touch(const Surface& surface);

  [[nodiscard]] std::vector<Touch> take_touches() { return std::move(touches_); }

 private:
  struct Move;

  std::optional<Stop> first_stop(const Move& move, std::span<const Obstacle* const> ignored);

  /// The box that the character needs while its origin stays in `path`.
  Aabb claim(const Aabb& path);

  Senses senses_;
  Aabb reached_;
  std::vector<Surface> surfaces_;
  std::optional<Place> surveyed_;
  std::vector<Touch> touches_;
};

}  // namespace foretick::detail::walking
