#pragma once

// Python functions, as the engine calls them.
//
// The engine holds only a token for each, and the package's objects hold the function. So the
// garbage collector sees every reference, and any thread may destroy a world.

#include <cstdint>
#include <functional>
#include <optional>

#include "foretick/behavior_registry.hpp"
#include "foretick/stop_check.hpp"

namespace foretick::python {

using Token = std::uint64_t;

BehaviorFunction behavior_of(Token token);

/// Stops for Ctrl+C, and when that function returns true.
StopCheck stop_check_of(std::optional<Token> token);

/// Tells a function a number. Empty without a token.
std::function<void(std::int64_t)> listener_of(std::optional<Token> token);

}  // namespace foretick::python
