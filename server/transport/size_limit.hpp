#pragma once

#include <cstddef>

namespace foretick::server::transport {

/// The most that one request may take, before and after decompression.
struct SizeLimit {
  /// Throws CallError{resource_exhausted} if `size` is over it.
  void check(std::size_t size) const;

  std::size_t bytes = 0;
  bool is_players = false;  ///< Then no flag raises it.
};

}  // namespace foretick::server::transport
