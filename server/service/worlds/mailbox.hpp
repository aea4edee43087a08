#pragma once

#include <mutex>
#include <optional>

#include "service/service.hpp"
#include "service/worlds/world_state.hpp"

namespace foretick::server {

/// What watchers need to know of changes to a world, and cannot read off its latest state.
class News {
 public:
  /// With more than this, watchers are skipped ahead.
  static constexpr std::size_t most_events = 100'000;

  /// Events that have left the window.
  void add_final(const std::vector<Event>& events);
  void add(const News& later);

  void lose();
  [[nodiscard]] bool is_lost() const { return lost_; }

  [[nodiscard]] std::vector<Event> final_events() const;

  bool corrected = false;  ///< A command changed the past.

 private:
  void add_piece(std::shared_ptr<const std::vector<Event>> events);

  std::vector<std::shared_ptr<const std::vector<Event>>> pieces_;  // Shared by all watchers.
  std::size_t event_count_ = 0;
  bool lost_ = false;
};

struct Delivery {
  StatePointer state{};
  News news{};
};

/// What waits for one watcher. A post never waits for it, and takes the place of the one before.
class Mailbox {
 public:
  /// `wake` is called at the first post after a `take` that found nothing, and at the close.
  explicit Mailbox(Waker wake) : wake_(std::move(wake)) {}

  void post(StatePointer state, const News& news);

  /// Ends the watcher's call.
  void close(Status status);

  /// Empty if nothing has come. Throws `CallError` once it is closed and empty.
  [[nodiscard]] std::optional<Delivery> take();

  /// After that, `take` never comes back empty, and there are no more wakes.
  [[nodiscard]] bool is_closed() const;

 private:
  Waker wake_;
  mutable std::mutex mutex_;
  bool is_awaited_ = false;
  Delivery waiting_;
  std::optional<Status> closed_;
};

}  // namespace foretick::server
