#include "cli/until.hpp"

#include <algorithm>

#include "cli/report.hpp"
#include "foretick/wire/wording.hpp"

namespace foretick::server {
namespace {

/// Names that many entities share make a pattern for each pair, and every event is held to each.
constexpr std::size_t max_patterns = 100'000;

EventType event_type_named(const std::string& word) {
  const auto* found = std::ranges::find(event_words, word);
  if (found == event_words.end()) {
    std::vector<std::string> known(event_words.begin(), event_words.end());
    known.emplace_back("rest");
    io::refuse("", "unknown event " + io::in_quotes(word) + "; " + io::suggestion(word, known));
  }
  return static_cast<EventType>(found - event_words.begin());
}

std::vector<std::string> split_at_colons(const std::string& text) {
  std::vector<std::string> words(1);
  for (const char letter : text) {
    if (letter == ':') {
      words.emplace_back();
    } else {
      words.back() += letter;
    }
  }
  return words;
}

}  // namespace

void UntilWords::add(const std::string& text) {
  if (text == "rest") {
    rest_ = true;
    return;
  }
  const std::vector<std::string> words = split_at_colons(text);
  if (words.size() > 3 || words.front() == "rest") {
    io::refuse("", "must be rest or EVENT[:ENTITY[:OTHER]], not " + io::in_quotes(text));
  }
  events_.push_back({event_type_named(words.front()), {words.begin() + 1, words.end()}});
}

Until UntilWords::look_up(Futures& futures) const {
  Until until{.rest = rest_};
  for (const EventWords& event : events_) {
    const auto ids_at = [&](std::size_t place) {
      return place < event.entities.size()
                 ? futures.find("--until", std::span(event.entities).subspan(place, 1))
                 : std::vector<EntityId>{0};
    };
    const std::vector<EntityId> entities = ids_at(0);
    const std::vector<EntityId> others = ids_at(1);
    if (until.events.size() + entities.size() * others.size() > max_patterns) {
      io::within_place("--until", [] { io::refuse_excess(max_patterns, "pairs of entities"); });
    }

    for (const EntityId entity : entities) {
      for (const EntityId other : others) {
        until.events.push_back({event.type, entity, other});
      }
    }
  }
  return until;
}

}  // namespace foretick::server
