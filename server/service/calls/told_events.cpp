#include "service/calls/told_events.hpp"

#include <algorithm>
#include <unordered_map>

namespace foretick::server {
namespace {

/// The events from `tick` to the present, as they now stand.
std::vector<Event> events_since(Tick tick, const Outlook& outlook, const News& news) {
  std::vector<Event> events = news.final_events();
  std::erase_if(events, [&](const Event& event) { return event.tick < tick; });
  const Ticks first_kept{std::max(tick, outlook.first_tick()) - outlook.tick()};
  std::ranges::copy(outlook.events(first_kept, Ticks{}), std::back_inserter(events));

  for (Event& event : events) {
    event.final = false;  // Becoming final is no change.
  }
  return events;
}

std::vector<Event> missing_from(std::span<const Event> others, std::span<const Event> events) {
  std::unordered_map<std::uint64_t, const Event*> by_key;
  for (const Event& other : others) {
    by_key.emplace(other.key, &other);
  }

  std::vector<Event> missing;
  std::ranges::copy_if(events, std::back_inserter(missing), [&](const Event& event) {
    const auto found = by_key.find(event.key);
    return found == by_key.end() || *found->second != event;
  });
  return missing;
}

}  // namespace

EventUpdate ToldEvents::update(const Outlook& outlook, const News& news) {
  const std::vector<Event> current =
      events_since(news.corrected ? open_from_ : told_until_, outlook, news);
  const auto first_new = std::ranges::lower_bound(current, told_until_, {}, &Event::tick);

  EventUpdate update{.events = {first_new, current.end()}};
  if (news.corrected) {
    const std::span retold(current.begin(), first_new);
    update.withdrawn = missing_from(retold, open_);
    update.added = missing_from(open_, retold);
    open_.clear();
  }

  told_until_ = outlook.tick();
  open_from_ = std::max(open_from_, outlook.first_tick());
  open_.insert(open_.end(), current.begin(), current.end());
  open_.erase(open_.begin(), std::ranges::lower_bound(open_, open_from_, {}, &Event::tick));
  return update;
}

}  // namespace foretick::server
