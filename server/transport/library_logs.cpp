#include "transport/library_logs.hpp"

#include <google/protobuf/stubs/logging.h>
#include <grpc/support/log.h>

#include <string>

#include "output/log.hpp"

namespace foretick::server::transport {

void capture_library_logs() {
  gpr_set_log_function([](gpr_log_func_args* entry) {
    const bool is_fatal = std::string_view(entry->message).starts_with("assertion failed");
    log_event(is_fatal ? LogLevel::error : LogLevel::debug, "grpc", {{"reason", entry->message}});
  });
  google::protobuf::SetLogHandler([](google::protobuf::LogLevel level, const char* /*file*/,
                                     int /*line*/, const std::string& message) {
    const bool is_fatal = level == google::protobuf::LOGLEVEL_FATAL;
    log_event(is_fatal ? LogLevel::error : LogLevel::debug, "protobuf", {{"reason", message}});
  });
}

}  // namespace foretick::server::transport
