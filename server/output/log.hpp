#pragma once

#include <string_view>

namespace foretick::server {

/// Writes one line to standard error. No text in it can start another, or steer a terminal.
void log_error(std::string_view message);

/// The same for what may need mending, though the work goes on.
void log_warning(std::string_view message);

/// The same for what is worth knowing but is no failure.
void log_note(std::string_view message);

}  // namespace foretick::server
