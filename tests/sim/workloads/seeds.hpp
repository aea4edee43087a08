#pragma once

#include <cstdint>
#include <cstdlib>

namespace foretick::workloads {

/// How many seeds a property test tries. Set FORETICK_TEST_SEEDS for a longer search.
inline std::uint64_t seed_count(std::uint64_t usual) {
  const char* given = std::getenv("FORETICK_TEST_SEEDS");
  return given != nullptr ? std::strtoull(given, nullptr, 10) : usual;
}

}  // namespace foretick::workloads
