#include "output/log.hpp"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>

#include "output/text.hpp"

namespace foretick::server {
namespace {

void log(spdlog::level::level_enum level, std::string_view message) {
  static const auto logger = [] {
    auto made = spdlog::stderr_logger_mt("foretick");
    made->set_pattern("%n: %v");
    return made;
  }();
  logger->log(level, spdlog::string_view_t(printable(message)));
}

}  // namespace

void log_error(std::string_view message) { log(spdlog::level::err, message); }

void log_warning(std::string_view message) { log(spdlog::level::warn, message); }

void log_note(std::string_view message) { log(spdlog::level::info, message); }

}  // namespace foretick::server
