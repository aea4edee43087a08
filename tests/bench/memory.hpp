#pragma once

#include <string>

namespace foretick::bench {

/// A line of /proc/self/status, such as "VmRSS:".
[[nodiscard]] double status_bytes(const std::string& key);

/// Gives freed memory back to the system, and has it count the peak afresh.
void forget_peak_memory();

}  // namespace foretick::bench
