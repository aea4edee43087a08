#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "foretick/command.hpp"
#include "foretick/entity.hpp"
#include "foretick/event.hpp"
#include "foretick/prediction.hpp"
#include "foretick/time.hpp"

namespace foretick {

class World;

/// Commands to try together.
struct Plan {
  std::vector<Command> commands{};
};

/// Picks out events. A field that is left at its default matches any.
struct EventPattern {
  std::optional<EventType> type{};
  EntityId entity = 0;  ///< Its `a` or its `b`,
  EntityId other = 0;   ///< and the other of the two.
  std::optional<std::uint32_t> code{};

  friend bool operator==(const EventPattern&, const EventPattern&) = default;
};

/// What ends a rollout before its horizon. It ends as that tick does.
struct Until {
  std::vector<EventPattern> events{};  ///< The first that matches any.

  /// Everything is asleep, or has lain still for as long as that takes, and no command, message,
  /// lifetime or alarm of a behaviour is still to act. It needs `Settings::sleep`.
  bool rest = false;

  friend bool operator==(const Until&, const Until&) = default;
};

/// Why a rollout ended. Later releases may add values.
enum class EndedBy : std::uint8_t { horizon, event, rest };

/// What came of one plan.
struct Outcome {
  EndedBy ended_by = EndedBy::horizon;
  double time_ms = 0;  ///< When it ended, since tick 0.

  /// Then, one for each of `Rollout::ids`; empty for an entity that does not exist.
  std::vector<std::optional<EntityState>> states{};
  std::vector<Event> events{};  ///< In order: those on the way that `Rollout::events` picks out.
  double score = 0;

  // These are filled in only if the rollout asks for them.
  std::uint64_t hash = 0;
  Forecast forecast{};
  std::shared_ptr<const World> world{};

  friend bool operator==(const Outcome&, const Outcome&) = default;
};

/// How far to play each of many plans, and what to keep of it.
struct Rollout {
  Duration horizon{};  ///< From the present. It need not be a whole tick.
  Until until{};

  std::vector<EntityId> ids{};
  std::vector<EventPattern> events{};

  /// If given, an outcome keeps its score in place of its states, events and forecast. It is called
  /// on any thread, for many plans at once.
  std::function<double(const Outcome&)> score{};

  bool hash = false;  ///< Give that of the last whole tick.

  /// Give what `predict` would for `ids`, or `predict_all` if there are none, up to the end.
  std::optional<Include> forecast{};

  /// Bytes, for as much of the future without a plan as is recorded to repair the plans against.
  /// Beyond that they are stepped whole, with the same outcomes.
  std::size_t memory_budget = std::size_t{1} << 30U;

  bool world = false;  ///< Give that of the last whole tick, with the commands still to act.

  /// If given, it gets each outcome as soon as that is ready, on any thread, and may move from it
  /// what is not to be kept. An `Error` that it throws is that plan's.
  std::function<void(std::size_t plan, Outcome&)> take{};
};

}  // namespace foretick
