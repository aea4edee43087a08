#pragma once

#include <cstddef>

#include "transport/instant.hpp"

namespace foretick::server::transport {

/// The pace that one message must keep: 64 KiB in each `timeout`, from when it is first asked.
class Stride {
 public:
  explicit Stride(Clock::duration timeout) : timeout_(timeout) {}

  /// By when more must have come, now that `received` bytes have.
  [[nodiscard]] Instant deadline(std::size_t received) {
    if (received >= milestone_) {
      deadline_ = Clock::now() + timeout_;
      milestone_ = received + bytes;
    }
    return deadline_;
  }

  /// For the next message.
  void reset() { milestone_ = 0; }

 private:
  static constexpr std::size_t bytes = std::size_t{64} << 10U;

  Clock::duration timeout_;
  std::size_t milestone_ = 0;
  Instant deadline_ = never;
};

}  // namespace foretick::server::transport
