#pragma once

// The values of --until.

#include "cli/futures.hpp"

namespace foretick::server {

/// What ends a prediction early, before its entities' names are looked up.
class UntilWords {
 public:
  /// Takes "rest", or an event as TYPE[:ENTITY[:OTHER]]. Throws Error{invalid_argument}.
  void add(const std::string& text);

  [[nodiscard]] bool empty() const { return !rest_ && events_.empty(); }
  [[nodiscard]] Until look_up(Futures& futures) const;

 private:
  struct EventWords {
    EventType type;
    std::vector<std::string> entities;  // At most two.
  };

  bool rest_ = false;
  std::vector<EventWords> events_;
};

}  // namespace foretick::server
