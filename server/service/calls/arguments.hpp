#pragma once

// What the requests of many calls have in common.

#include "service/calls/calls.hpp"

namespace foretick::server {

/// Throws Error{limit_exceeded}, which names the option that sets `limit`.
void check_count(const char* field, int count, const char* option, std::size_t limit);

/// Throws Error{invalid_argument} unless it is from 0 to 2^52.
void check_tick(const char* field, Tick tick);

/// Throws Error{limit_exceeded} if a call would step a world further than the horizon.
void check_steps(const char* field, Tick steps, const ServiceLimits& limits);

/// A copy of the world's timeline, whose work ends with the call. A player's lacks the commands of
/// others that have yet to act.
[[nodiscard]] Timeline timeline_for(const Call& call, const WorldState& state);

/// `ms` after `tick`, as a time from the present. An error about `ms` names `field`.
[[nodiscard]] Ticks time_of(const Outlook& outlook, std::optional<Tick> tick, double ms,
                            const char* field = "ms");

[[nodiscard]] Ticks time_of(const Outlook& outlook, const auto& request) {
  return time_of(outlook, request.has_tick() ? std::optional(request.tick()) : std::nullopt,
                 request.ms());
}

/// A request's `region`.
class Region {
 public:
  explicit Region(const v1::Area& message);

  [[nodiscard]] bool meets(const Area& area) const;

  /// The entities that overlap it, whatever their filters, in id order.
  [[nodiscard]] std::vector<EntityId> entities_in(const Space& space) const;

 private:
  Area area_;
};

[[nodiscard]] std::optional<Region> region_of(const auto& request) {
  return request.has_region() ? std::optional(Region(request.region())) : std::nullopt;
}

/// Adds up the parts of a reply as they are made. Safe from many threads.
class ReplySize {
 public:
  explicit ReplySize(const ServiceLimits& limits) : limit_mib_(limits.max_reply_mib) {}

  /// Throws Error{limit_exceeded}.
  void add(std::size_t bytes);

 private:
  std::size_t limit_mib_;
  std::atomic<std::size_t> bytes_ = 0;
};

/// Runs `work` for each index of a request's list, in parallel. Throws the `Error` of the first
/// that fails, with its place in front.
void for_each_item(const Call& call, const char* list, int count,
                   const std::function<void(int)>& work);

}  // namespace foretick::server
