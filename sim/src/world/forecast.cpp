#include "world/forecast.hpp"

#include <algorithm>

#include "world/forecast_builder.hpp"
#include "world/instant.hpp"

namespace foretick::detail {
void check_event_count(std::size_t count, const History& history) {
  const std::size_t limit = history.context.options.limits.max_events;
  if (count > limit) {
    throw Error(ErrorCode::limit_exceeded, "max_events",
                "there would be over " + std::to_string(limit) +
                    " events; ask for fewer entities or a shorter time");
  }
}

void for_each_step(FrameReader& frames, Ticks from, Ticks to,
                   FunctionRef<bool(const StepView&)> visit) {
  if (from >= to) {
    return;
  }
  Frame before = frames.at(from.whole);
  for (Tick tick = from.whole; Ticks{tick} < to; ++tick) {
    Frame after = frames.at(tick + 1);
    if (!visit({before, after, frames.rules(), tick == from.whole ? from.fraction : 0,
                tick == to.whole ? to.fraction : 1})) {
      return;
    }
    before = std::move(after);
  }
}

Forecast forecast(const History& history, std::optional<std::span<const EntityId>> ids,
                  Duration ahead, Include include) {
  return history.context.arena.compute([&] {
    const Ticks when = history.locate(ahead);
    const Ticks present{history.present};
    const Ticks from = std::min(when, present);

    FrameReader frames(history);
    ForecastBuilder builder(history, ids, include);
    builder.start(frames.at(from.whole), from);
    if (builder.needs_steps()) {
      for_each_step(frames, from, std::max(when, present), [&](const StepView& step) {
        builder.take(step);
        return true;
      });
    }
    return builder.finish(Instant(frames, when));
  });
}

Prediction forecast_one(const History& history, EntityId id, Duration ahead, Include include) {
  return std::move(forecast(history, std::span(&id, 1), ahead, include).entities.front());
}

}  // namespace foretick::detail
