#include "service/worlds/memory_account.hpp"

#include <fmt/core.h>

#include "foretick/error.hpp"

namespace foretick::server {
namespace {

double in_mebibytes(std::size_t bytes) { return static_cast<double>(bytes) / mebibyte; }

void check_memory(const char* field, const char* holder, std::size_t bytes, std::size_t limit_mib) {
  if (in_mebibytes(bytes) > static_cast<double>(limit_mib)) {
    throw Error(ErrorCode::limit_exceeded, field,
                fmt::format("{} would hold {:.1f} MiB, and the limit is {}", holder,
                            in_mebibytes(bytes), limit_mib));
  }
}

}  // namespace

void MemoryAccount::check_room_for(std::size_t bytes) const {
  check_memory("max_memory_mib", "with room to grow, the worlds", (bytes_ + bytes) / 3 * 4,
               limits_.max_memory_mib);
}

void MemoryShare::claim(std::size_t bytes) {
  if (bytes > bytes_) {
    const ServiceLimits& limits = account_.limits_;
    check_memory("max_world_memory_mib", "the world", bytes, limits.max_world_memory_mib);
    check_memory("max_memory_mib", "the worlds", account_.bytes_ + (bytes - bytes_),
                 limits.max_memory_mib);
  }
  set(bytes);
}

void MemoryShare::set(std::size_t bytes) {
  account_.bytes_ += bytes - bytes_;  // Unsigned, so a fall wraps round to the right sum.
  bytes_ = bytes;
}

}  // namespace foretick::server
