#include "cli/serve_request.hpp"

#include <algorithm>

#include "cli/environment.hpp"
#include "cli/scene_request.hpp"
#include "foretick/wire/whole_file.hpp"
#include "transport/access.hpp"

namespace foretick::server {
namespace {

constexpr std::int64_t max_mib = std::int64_t{1} << 30U;
constexpr std::size_t max_token_file_bytes = 4096;

Argument port_option(const std::string& name, const std::string& help,
                     std::optional<transport::Address>& target) {
  return {name, "HOST:PORT", help + ", or off (default " + target->text() + ")",
          [&target](const std::string& text) {
            target = text == "off" ? std::nullopt : std::optional(transport::parse_address(text));
          }};
}

Argument path_option(const std::string& name, const std::string& value, const std::string& help,
                     std::optional<std::filesystem::path>& target) {
  return {name, value, help, [&target](const std::string& text) {
            if (text.empty()) {
              io::refuse("", "must not be empty");
            }
            target = text;
          }};
}

Argument list_option(const std::string& name, const std::string& value, const std::string& help,
                     std::vector<std::string>& target) {
  return {name, value, help, [&target](const std::string& text) { target.push_back(text); },
          Occurs::repeatedly};
}

// `words` are in the order of the enumeration.
template <class Choice>
Argument choice_option(const std::string& name, const std::string& help,
                       const std::vector<std::string>& words, Choice& target) {
  return {name, "WORD", help, [&target, words](const std::string& text) {
            const auto found = std::ranges::find(words, io::lower_case(text));
            if (found == words.end()) {
              io::refuse(
                  "", "unknown word " + io::in_quotes(text) + "; " + io::suggestion(text, words));
            }
            target = static_cast<Choice>(found - words.begin());
          }};
}

Argument limit_up_to(std::int64_t most, const std::string& name, const std::string& help,
                     std::size_t& target) {
  Argument argument = limit(name, help, target);
  argument.take = [&target, most](const std::string& text) {
    target = static_cast<std::size_t>(parse_whole(text, 1, most));
  };
  return argument;
}

Argument timeout_option(const std::string& name, const std::string& help,
                        std::chrono::milliseconds& target) {
  return {.name = name,
          .value = "MS",
          .help = help + " (default " + std::to_string(target.count()) + ")",
          .take =
              [&target](const std::string& text) {
                target = std::chrono::milliseconds(parse_whole(text, 10, 1'000'000'000));
              },
          .group = "Limits"};
}

std::vector<Argument> general_arguments(ServeRequest& request) {
  transport::AccessRules& access = request.server.access;
  return {
      port_option("--grpc", "Where gRPC listens", request.server.grpc),
      port_option("--http", "Where HTTP listens", request.server.http),
      path_option("--data", "DIR", "Keep worlds here (default: in memory)", request.service.data),
      plugin_option(request.plugins),
      list_option("--accept-rules", "NAME", "Load worlds even if this plug-in has changed",
                  request.service.rules.accepted),
      path_option("--token-file", "FILE", "Callers must send the token in it", request.token_file),
      flag("--no-auth", "Listen beyond loopback without a token", access.no_auth),
      path_option("--tls-cert", "FILE", "PEM certificates for both ports", request.tls_certificate),
      path_option("--tls-key", "FILE", "Their PEM private key", request.tls_key),
      list_option("--allow-host", "NAME", "A name that HTTP answers to, or *", access.hosts),
      list_option("--allow-origin", "URL", "A site whose pages may call", access.origins),
      choice_option("--log-format", "text (default) or json", {"text", "json"}, request.log_format),
      choice_option("--log-level", "debug, info (default), warning or error",
                    {"debug", "info", "warning", "error"}, request.log_level),
      {"--threads", "N", "The most threads for one step (default: one for each core)",
       [&](const std::string& text) {
         request.threads = static_cast<int>(parse_whole(text, 1, 256));
       }},
      flag("--json", "Print the addresses as one JSON object", request.json),
  };
}

std::vector<Argument> transport_arguments(transport::TransportLimits& limits) {
  return {
      limit_up_to(2047, "--max-message-mib", "MiB of one request", limits.max_message_mib),
      limit_up_to(1'000'000, "--max-connections", "On each port", limits.max_connections),
      limit_up_to(1'000'000, "--max-calls", "Calls at once", limits.max_calls),
      timeout_option("--request-timeout-ms", "For a handshake, a head or 64 KiB of a body",
                     limits.request_timeout),
      timeout_option("--idle-timeout-ms", "For an idle connection or a stalled caller",
                     limits.idle_timeout),
  };
}

std::vector<Argument> service_arguments(ServiceLimits& limits) {
  return {
      limit("--max-worlds", "Worlds", limits.max_worlds),
      limit("--max-streams", "Watch, Follow and SubmitStream calls at once", limits.max_streams),
      limit("--max-plans", "Plans in a call", limits.max_plans),
      limit("--max-commands", "Commands in a batch or plan", limits.max_commands),
      limit("--max-questions", "Questions in a Query", limits.max_questions),
      limit("--max-window-ms", "A world's kept past, and its future", limits.max_window_ms),
      limit_up_to(max_mib, "--max-memory-mib", "MiB for all worlds", limits.max_memory_mib),
      limit_up_to(max_mib, "--max-world-memory-mib", "MiB for one", limits.max_world_memory_mib),
      limit_up_to(max_mib, "--max-reply-mib", "MiB of a reply's pages", limits.max_reply_mib),
      limit("--max-entities", "Entities in a world", limits.world.max_entities),
      limit("--max-joints", "Joints in a world", limits.world.max_joints),
      limit("--max-contacts", "Contacts at the end of a tick", limits.world.max_contacts),
      limit("--max-candidates", "Pairs that leave the grid in a tick", limits.world.max_candidates),
      limit("--max-horizon", "Ticks in a prediction or a Step", limits.world.max_horizon),
      limit("--max-path-points", "Path points in a prediction", limits.world.max_path_points),
      limit("--max-events", "Events in a prediction", limits.world.max_events),
  };
}

std::optional<std::string> token_of(const ServeRequest& request) {
  if (request.token_file) {
    return io::within_file(*request.token_file, [&] {
      return transport::parse_token(io::read_file(*request.token_file, max_token_file_bytes));
    });
  }
  if (const std::optional<std::string> text = environment_value("FORETICK_TOKEN")) {
    return io::within_place("FORETICK_TOKEN", [&] { return transport::parse_token(*text); });
  }
  return std::nullopt;
}

}  // namespace

std::vector<Argument> serve_arguments(ServeRequest& request) {
  std::vector<Argument> arguments = general_arguments(request);
  std::ranges::move(transport_arguments(request.server.limits), std::back_inserter(arguments));
  std::ranges::move(service_arguments(request.service.limits), std::back_inserter(arguments));
  return arguments;
}

transport::ServerOptions server_options(const ServeRequest& request) {
  transport::ServerOptions options = request.server;
  options.access.token = token_of(request);
  if (options.access.token && options.access.no_auth) {
    io::refuse("--no-auth", "cannot go with a token");
  }

  if (request.tls_certificate.has_value() != request.tls_key.has_value()) {
    io::refuse("", "TLS needs both --tls-cert and --tls-key");
  }
  if (request.tls_key) {
    options.tls = {*request.tls_certificate, *request.tls_key};
  }
  return options;
}

}  // namespace foretick::server
