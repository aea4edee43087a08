#pragma once

#include <atomic>
#include <cstddef>

#include "foretick/timeline.hpp"
#include "service/service_options.hpp"

namespace foretick::server {

inline constexpr std::size_t mebibyte = std::size_t{1} << 20U;

/// The estimated bytes that all worlds hold.
class MemoryAccount {
 public:
  explicit MemoryAccount(const ServiceLimits& limits) : limits_(limits) {}

  [[nodiscard]] std::size_t bytes() const { return bytes_; }

  /// Throws `CallError` unless a new world of this size leaves a quarter of the whole
  /// free. That is room for the others to grow, as each does while its past fills.
  void check_room_for(std::size_t bytes) const;

 private:
  friend class MemoryShare;

  const ServiceLimits& limits_;
  std::atomic<std::size_t> bytes_ = 0;
};

/// Refuses a world whose new frame alone is over a limit, long before the call that it is in ends.
[[nodiscard]] GrowthCheck growth_check_for(const ServiceLimits& limits);

/// One world's part of the account, given back when it goes.
class MemoryShare {
 public:
  explicit MemoryShare(MemoryAccount& account) : account_(account) {}
  ~MemoryShare() { set(0); }

  MemoryShare(const MemoryShare&) = delete;
  MemoryShare& operator=(const MemoryShare&) = delete;

  /// Throws `CallError`, and changes nothing, if growing would pass a limit.
  void claim(std::size_t bytes);

  /// The same for memory that is held whatever the limits say.
  void set(std::size_t bytes);

 private:
  MemoryAccount& account_;
  std::size_t bytes_ = 0;
};

}  // namespace foretick::server
