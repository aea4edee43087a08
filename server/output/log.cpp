#include "output/log.hpp"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>

#include "output/text.hpp"

namespace foretick::server {

void log_error(std::string_view message) {
  static const auto logger = [] {
    auto made = spdlog::stderr_logger_mt("foretick");
    made->set_pattern("%n: %v");
    return made;
  }();
  logger->log(spdlog::level::err, spdlog::string_view_t(printable(message)));
}

}  // namespace foretick::server
