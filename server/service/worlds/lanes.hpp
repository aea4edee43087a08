#pragma once

#include <condition_variable>
#include <list>
#include <mutex>

#include "service/worlds/pace.hpp"

namespace foretick::server {

/// Lets only as many repairs run at once as there are cores, in order of arrival. With more, each
/// would be put aside in the middle of its world's turn, and keep that world's clock waiting.
class Lanes {
 public:
  /// Work that outlasts `tenure` no longer counts, so one huge repair shuts nobody out.
  Lanes(std::size_t count, Instant::duration tenure) : count_(count), tenure_(tenure) {}

 private:
  friend class Lane;

  /// When a lane is next free. That is in the past if one is free now.
  [[nodiscard]] Instant next_free() const;
  void wake_first();

  std::size_t count_;
  Instant::duration tenure_;

  std::mutex mutex_;
  std::list<std::condition_variable> waiting_;
  std::list<Instant> ends_;  // Of the tenures of the work that is under way, earliest first.
};

class Lane {
 public:
  /// Waits for it.
  explicit Lane(Lanes& lanes);
  ~Lane();

  Lane(const Lane&) = delete;
  Lane& operator=(const Lane&) = delete;

 private:
  Lanes& lanes_;
  std::list<Instant>::iterator end_;
};

}  // namespace foretick::server
