#pragma once

#include <initializer_list>
#include <string_view>

namespace foretick::server {

enum class LogLevel { debug, info, warning, error };
enum class LogFormat { text, json };

struct LogField {
  std::string_view name;   ///< Ours, and never a user's text.
  std::string_view value;  ///< The field is left out if this is empty.
};

/// From now on each line has its time and level, as a server's should. Lower levels are dropped.
void start_server_log(LogFormat format, LogLevel least);

[[nodiscard]] bool is_logged(LogLevel level);

/// Writes one line, as those below do. No value can pass for another field.
void log_event(LogLevel level, std::string_view message, std::initializer_list<LogField> fields);

/// Writes one line to standard error. No text in it can start another, or steer a terminal.
void log_error(std::string_view message);

/// The same for what may need mending, though the work goes on.
void log_warning(std::string_view message);

/// The same for what is worth knowing but is no failure.
void log_note(std::string_view message);

}  // namespace foretick::server
