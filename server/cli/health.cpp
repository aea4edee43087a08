#include <memory>

#include "cli/environment.hpp"
#include "cli/subcommands.hpp"
#include "foretick/error.hpp"
#include "output/log.hpp"
#include "output/standard_output.hpp"
#include "transport/health_probe.hpp"
#include "transport/server.hpp"

namespace foretick::server {
namespace {

struct HealthRequest {
  transport::Address http{"127.0.0.1", transport::default_http_port};
  bool tls = false;
  bool json = false;
};

ExitStatus check_health(const HealthRequest& request) {
  try {
    // A container's health check has the server's own variables.
    const bool tls = request.tls || environment_value("FORETICK_TLS_CERT");
    transport::probe_health(request.http.reachable(), tls, std::chrono::seconds(5));
  } catch (const Error& error) {
    log_error(error.what());
    print(request.json ? "{\"healthy\":false}\n" : "");
    return ExitStatus::difference;
  }
  print(request.json ? "{\"healthy\":true}\n" : "ok\n");
  return ExitStatus::success;
}

}  // namespace

Subcommand health_subcommand() {
  const auto request = std::make_shared<HealthRequest>();
  const Argument http{"--http", "HOST:PORT", "The server (default " + request->http.text() + ")",
                      [&target = request->http](const std::string& text) {
                        target = transport::parse_address(text);
                      }};
  return with_environment(
      {.name = "health",
       .summary = "Ask a server's /healthz, and exit with 0 or 1",
       .example = "foretick health --http 127.0.0.1:8080",
       .arguments = {http, flag("--tls", "Use TLS, and accept any certificate", request->tls),
                     flag("--json", "Print one JSON object", request->json)},
       .run = [request] { return check_health(*request); }});
}

}  // namespace foretick::server
