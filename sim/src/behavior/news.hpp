#pragma once

#include <map>
#include <string>

#include "state/state.hpp"

namespace foretick::detail {

/// Turns a tick's events into what the behaviours of their entities hear.
class Herald {
 public:
  /// `start` is the state that the tick's motion began from.
  explicit Herald(const State& start);

  /// Whether behaviours hear of this type of event.
  [[nodiscard]] static bool is_news(const Event& event) {
    return event.type == EventType::begin || event.type == EventType::impact ||
           event.type == EventType::end;
  }

  /// For a labelled event that `is_news`, and one of its entities.
  void tell(const Event& event, EntityId id, ContactNews& news) const;

 private:
  [[nodiscard]] std::optional<std::string> layer_of(EntityId id, const Event& event) const;

  const State& start_;
  std::map<std::pair<EntityId, std::uint32_t>, const std::string*> departed_layers_;
};

}  // namespace foretick::detail
