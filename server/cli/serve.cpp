#include <oneapi/tbb/global_control.h>

#include <memory>

#include "cli/environment.hpp"
#include "cli/serve_request.hpp"
#include "cli/serving.hpp"
#include "cli/subcommands.hpp"
#include "foretick/wire/wording.hpp"
#include "output/json_writer.hpp"
#include "output/standard_output.hpp"

namespace foretick::server {
namespace {

constexpr std::size_t least_safe_token_size = 16;

void warn_of_exposure(const transport::ServerOptions& options) {
  const std::optional<std::string>& token = options.access.token;
  if (!token) {
    log_warning("there is no token: whoever can reach this machine can use the server");
    return;
  }
  if (token->size() < least_safe_token_size) {
    log_warning("the token is short enough to guess; `openssl rand -hex 32` makes a good one");
  }
  if (!options.tls) {
    log_warning("there is no TLS: the token can be read on its way, unless a proxy encrypts it");
  }
}

void log_rules(const RuleOptions& options) {
  for (const Plugin& plugin : options.plugins) {
    log_event(LogLevel::info, "loaded a plug-in",
              {{"name", plugin.rules.name},
               {"version", plugin.rules.version},
               {"sha256", plugin.digest}});
  }
  for (const std::string& name : options.accepted) {
    if (find_plugin(options.plugins, name) == nullptr) {
      log_warning("--accept-rules: no plug-in called " + io::in_quotes(name) +
                  " is loaded, so worlds that ran under one go on without it");
    }
  }
}

void announce_addresses(const transport::Server& server, bool tls, bool as_json) {
  const auto text_of = [](const auto& address) { return address ? address->text() : ""; };
  const std::string grpc = text_of(server.grpc_address());
  const std::string http = text_of(server.http_address());
  const std::string scheme = tls ? "https://" : "http://";
  log_event(LogLevel::info, "listening",
            {{"grpc", grpc}, {"http", http}, {"version", FORETICK_VERSION}});

  if (!as_json) {
    print(grpc.empty() ? "" : "gRPC: " + grpc + '\n');
    print(http.empty() ? "" : "HTTP: " + scheme + http + "/\n");
    return;
  }
  JsonWriter json(print);
  json.object([&] {
    if (!grpc.empty()) {
      json.member("grpc", grpc);
    }
    if (!http.empty()) {
      json.member("http", http);
      json.member("url", scheme + server.http_address()->reachable().text() + '/');
    }
  });
}

ExitStatus serve(const ServeRequest& request) {
  prepare_to_serve();
  start_server_log(request.log_format, request.log_level);

  const transport::ServerOptions options = server_options(request);
  ServiceOptions service_options = request.service;
  service_options.operator_token = options.access.token;
  service_options.rules.plugins = load_plugins(request.plugins);
  log_rules(service_options.rules);
  transport::Server server(options);
  if (server.is_beyond_loopback()) {
    warn_of_exposure(options);
  }

  std::optional<tbb::global_control> parallelism;
  if (request.threads > 0) {
    parallelism.emplace(tbb::global_control::max_allowed_parallelism, request.threads);
  }

  WorldService service(service_options);
  return serve_until_stopped(
      server, service, [&] { announce_addresses(server, options.tls.has_value(), request.json); });
}

}  // namespace

Subcommand serve_subcommand() {
  const auto request = std::make_shared<ServeRequest>();
  return with_environment({.name = "serve",
                           .summary = "Host worlds over gRPC and HTTP",
                           .example = "FORETICK_MAX_WORLDS=50 foretick serve --data worlds",
                           .arguments = serve_arguments(*request),
                           .run = [request] { return serve(*request); }});
}

}  // namespace foretick::server
