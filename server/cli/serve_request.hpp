#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "cli/command_line.hpp"
#include "output/log.hpp"
#include "service/service_options.hpp"
#include "transport/server.hpp"

namespace foretick::server {

/// What `serve` is told.
struct ServeRequest {
  transport::ServerOptions server{
      .grpc = transport::Address{"127.0.0.1", transport::default_grpc_port},
      .http = transport::Address{"127.0.0.1", transport::default_http_port}};
  ServiceOptions service{};

  std::vector<std::filesystem::path> plugins{};
  std::optional<std::filesystem::path> token_file{};
  std::optional<std::filesystem::path> tls_certificate{};
  std::optional<std::filesystem::path> tls_key{};

  int threads = 0;  ///< 0 is one for each core.
  LogFormat log_format = LogFormat::text;
  LogLevel log_level = LogLevel::info;
  bool json = false;
};

/// They write to `request`.
[[nodiscard]] std::vector<Argument> serve_arguments(ServeRequest& request);

/// `request.server` with its token, from the file or FORETICK_TOKEN, and its TLS files.
/// Throws `Error` if the token cannot be read, or options contradict each other.
[[nodiscard]] transport::ServerOptions server_options(const ServeRequest& request);

}  // namespace foretick::server
