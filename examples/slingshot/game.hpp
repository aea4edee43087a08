#pragma once

// A slingshot game: birds knock down towers to get at the targets in them. All of its rules are
// behaviours, so a prediction or a rollout of a shot also tells what breaks and what it scores.
// Lengths are in metres.

#include <foretick/foretick.hpp>

#include <span>
#include <vector>

namespace slingshot {

inline constexpr foretick::Vec2 gravity{0, -10};
inline constexpr foretick::Vec2 sling{0, 2};

enum class Bird { stone, bomb };

/// The rules, for a world of this game or a snapshot of one.
[[nodiscard]] foretick::BehaviorRegistry rules();

/// The ground, and towers of 15 blocks and a barrel round three entities named "target".
[[nodiscard]] std::vector<foretick::EntitySpec> level();

/// The level, once it has settled and sleeps.
[[nodiscard]] foretick::World new_game(foretick::Options options = {});

/// The command that lets a bird fly from the sling.
[[nodiscard]] foretick::Command shot(Bird bird, foretick::Vec2 velocity);

/// The points for all that these events broke.
[[nodiscard]] double score(std::span<const foretick::Event> events);

}  // namespace slingshot
