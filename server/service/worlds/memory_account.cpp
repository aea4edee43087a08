#include "service/worlds/memory_account.hpp"

#include <fmt/core.h>

#include "service/status.hpp"

namespace foretick::server {
namespace {

double in_mebibytes(std::size_t bytes) { return static_cast<double>(bytes) / mebibyte; }

void check_memory(const char* field, const char* holder, std::size_t bytes, std::size_t limit_mib) {
  if (in_mebibytes(bytes) > static_cast<double>(limit_mib)) {
    throw CallError(Code::resource_exhausted,
                    fmt::format("{}: {} would hold {:.1f} MiB, and the limit is {}", field, holder,
                                in_mebibytes(bytes), limit_mib));
  }
}

}  // namespace

void MemoryAccount::check_room_for(std::size_t bytes) const {
  check_memory("max_memory_mib", "with room to grow, the worlds", (bytes_ + bytes) / 3 * 4,
               limits_.max_memory_mib);
}

GrowthCheck growth_check_for(const ServiceLimits& limits) {
  return [each = limits.max_world_memory_mib, all = limits.max_memory_mib](std::size_t bytes) {
    check_memory("max_world_memory_mib", "one tick of the world", bytes, each);
    check_memory("max_memory_mib", "one tick of the world", bytes, all);
  };
}

void MemoryShare::claim(std::size_t bytes) {
  if (bytes <= bytes_) {
    return set(bytes);
  }
  const ServiceLimits& limits = account_.limits_;
  check_memory("max_world_memory_mib", "the world", bytes, limits.max_world_memory_mib);

  const std::size_t growth = bytes - bytes_;
  std::size_t total = account_.bytes_;
  do {
    check_memory("max_memory_mib", "the worlds", total + growth, limits.max_memory_mib);
  } while (!account_.bytes_.compare_exchange_weak(total, total + growth));
  bytes_ = bytes;
}

void MemoryShare::set(std::size_t bytes) {
  account_.bytes_ += bytes - bytes_;  // Unsigned, so a fall wraps round to the right sum.
  bytes_ = bytes;
}

}  // namespace foretick::server
