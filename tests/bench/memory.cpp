#include "memory.hpp"

#include <malloc.h>

#include <fstream>
#include <stdexcept>

namespace foretick::bench {

double status_bytes(const std::string& key) {
  std::ifstream status("/proc/self/status");
  for (std::string word; status >> word;) {
    if (double kibibytes = 0; word == key && status >> kibibytes) {
      return 1024 * kibibytes;
    }
  }
  throw std::runtime_error("/proc/self/status has no " + key);
}

void forget_peak_memory() {
  malloc_trim(0);
  std::ofstream("/proc/self/clear_refs") << 5;
}

}  // namespace foretick::bench
