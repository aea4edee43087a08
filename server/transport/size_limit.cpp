#include "transport/size_limit.hpp"

#include <fmt/core.h>

#include "service/status.hpp"

namespace foretick::server::transport {

void SizeLimit::check(std::size_t size) const {
  if (size <= bytes) {
    return;
  }
  if (is_players) {
    throw CallError(Code::resource_exhausted, "a player's request may take 64 KiB");
  }
  throw CallError(Code::resource_exhausted,
                  fmt::format("the request is larger than the limit of {} MiB; see "
                              "--max-message-mib",
                              bytes >> 20U));
}

}  // namespace foretick::server::transport
