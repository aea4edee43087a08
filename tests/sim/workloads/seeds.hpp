#pragma once

#include <cstdint>
#include <cstdlib>

namespace foretick::workloads {

inline std::uint64_t number_in_variable(const char* name, std::uint64_t usual) {
  const char* given = std::getenv(name);
  return given != nullptr ? std::strtoull(given, nullptr, 10) : usual;
}

/// How many seeds a property test tries. Set FORETICK_TEST_SEEDS for a longer search.
inline std::uint64_t seed_count(std::uint64_t usual) {
  return number_in_variable("FORETICK_TEST_SEEDS", usual);
}

/// Where a search that can be split between processes starts.
inline std::uint64_t first_seed() { return number_in_variable("FORETICK_TEST_FIRST_SEED", 1); }

}  // namespace foretick::workloads
