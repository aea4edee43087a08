#include "output/log.hpp"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>

#include <algorithm>
#include <array>
#include <atomic>

#include "output/text.hpp"

namespace foretick::server {
namespace {

std::atomic<LogFormat> log_format = LogFormat::text;

// Never destroyed, since libraries' threads may log while the program exits.
spdlog::logger& logger() {
  static auto* const made = [] {
    auto* const fresh =
        new spdlog::logger("foretick", std::make_shared<spdlog::sinks::stderr_sink_mt>());
    fresh->set_pattern("%n: %v");
    return fresh;
  }();
  return *made;
}

spdlog::level::level_enum spdlog_level(LogLevel level) {
  constexpr std::array levels{spdlog::level::debug, spdlog::level::info, spdlog::level::warn,
                              spdlog::level::err};
  return levels.at(static_cast<std::size_t>(level));
}

bool needs_quotes(std::string_view value) {
  return std::ranges::any_of(value, [](char letter) {
    return letter <= ' ' || letter > '~' || letter == '"' || letter == '=' || letter == '\\';
  });
}

}  // namespace

void start_server_log(LogFormat format, LogLevel least) {
  log_format = format;
  logger().set_level(spdlog_level(least));
  logger().set_pattern(format == LogFormat::json
                           ? R"({"time":"%Y-%m-%dT%H:%M:%S.%eZ","level":"%l",%v})"
                           : "%Y-%m-%dT%H:%M:%S.%eZ %l %v",
                       spdlog::pattern_time_type::utc);
}

bool is_logged(LogLevel level) { return logger().should_log(spdlog_level(level)); }

void log_event(LogLevel level, std::string_view message, std::initializer_list<LogField> fields) {
  if (!is_logged(level)) {
    return;
  }

  const bool json = log_format == LogFormat::json;
  std::string line =
      json ? "\"message\":" + json_string(well_formed(message)) : printable(well_formed(message));
  for (const auto& [name, value] : fields) {
    if (!value.empty()) {
      line.append(json ? ",\"" : " ").append(name).append(json ? "\":" : "=");
      line += json || needs_quotes(value) ? json_string(well_formed(value)) : std::string(value);
    }
  }
  logger().log(spdlog_level(level), spdlog::string_view_t(line));
}

void log_error(std::string_view message) { log_event(LogLevel::error, message, {}); }

void log_warning(std::string_view message) { log_event(LogLevel::warning, message, {}); }

void log_note(std::string_view message) { log_event(LogLevel::info, message, {}); }

}  // namespace foretick::server
