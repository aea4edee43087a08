#pragma once

#include "service/worlds/mailbox.hpp"

namespace foretick::server {

/// What a watcher has yet to hear of.
struct EventUpdate {
  std::vector<Event> events{};     ///< Of ticks that are new to it.
  std::vector<Event> withdrawn{};  ///< These two are of ticks that it has been told of.
  std::vector<Event> added{};
};

/// The events that one watcher has been told of, for as long as a command can change them.
class ToldEvents {
 public:
  /// It hears of nothing before that tick.
  explicit ToldEvents(Tick start) : open_from_(start), told_until_(start) {}

  /// `news` is all that has come since the last update.
  [[nodiscard]] EventUpdate update(const Outlook& outlook, const News& news);

  /// The first tick whose events it can still hear corrected.
  [[nodiscard]] Tick open_from() const { return open_from_; }

 private:
  Tick open_from_;
  Tick told_until_;
  std::vector<Event> open_;  // Of the ticks between those two.
};

}  // namespace foretick::server
