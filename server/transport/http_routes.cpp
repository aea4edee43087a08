#include "transport/http_routes.hpp"

#include <fmt/core.h>
#include <google/protobuf/descriptor.h>

#include "foretick/wire/wording.hpp"
#include "transport/codes.hpp"
#include "transport/connect.hpp"
#include "transport/header_text.hpp"
#include "transport/socket_calls.hpp"
#include "viewer/assets.hpp"

namespace foretick::server::transport {
namespace {

constexpr std::string_view page_policy =
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

const google::protobuf::MethodDescriptor& method_at(std::string_view path) {
  const std::string prefix = '/' + service_descriptor().full_name() + '/';
  if (!path.starts_with(prefix)) {
    throw HttpError(404, Code::unimplemented,
                    "nothing is at " + io::in_quotes(path) + "; calls are under " + prefix);
  }
  try {
    return method_named(std::string(path.substr(prefix.size())));
  } catch (const CallError& error) {
    throw HttpError(404, error.code(), error.what());
  }
}

/// Sees to one request's response.
class Router {
 public:
  Router(HttpConnection& connection, bool is_surplus)
      : gateway_(connection.link()->gateway()),
        connection_(connection),
        peer_(connection.link()->peer()),
        is_surplus_(is_surplus) {}

  void answer(const HttpConnection::Failure& failure) {
    try {
      if (failure) {
        std::rethrow_exception(failure);
      }
      route();
    } catch (const HttpError& error) {
      if (error.code() != Code::deadline_exceeded) {  // That has been counted as slow.
        gateway_.note(Refusal::malformed, peer_, error.what());
      }
      respond_with_error(connection_, error.status(), {error.code(), error.what()});
    } catch (const std::exception&) {
      const Status status = status_of_current_exception();
      respond_with_error(connection_, http_status_of(status.code), status);
    }
  }

 private:
  void require(Refusal refusal, const Status& status) {
    if (status.code != Code::ok) {
      gateway_.note(refusal, peer_, status.message);
      throw CallError(status.code, status.message);
    }
  }

  void route() {
    const RequestHead& head = connection_.request();
    connection_.add_field("X-Content-Type-Options", "nosniff");
    connection_.add_field("Cache-Control", "no-store");
    if (is_surplus_ || gateway_.closed()) {
      connection_.close_after_response();
    }

    // A load balancer asks under any name, and a full server is still a healthy one.
    if (head.path == "/healthz") {
      return answer_health();
    }
    if (head.path == "/livez") {
      return answer_get("text/plain; charset=utf-8", "ok\n");
    }
    if (is_surplus_) {
      connection_.add_field("Retry-After", "1");
      require(Refusal::connections,
              {Code::unavailable,
               fmt::format("the server is at its limit of {} connections; see --max-connections",
                           gateway_.limits().max_connections)});
    }

    require(Refusal::host, gateway_.access().check_host(head.field("host")));
    if (const std::optional<Asset> asset = find_asset(head.path)) {
      connection_.add_field("Content-Security-Policy", page_policy);
      connection_.add_field("Referrer-Policy", "no-referrer");
      return answer_get(asset->content_type, asset->body);
    }

    check_origin();
    if (head.method == "OPTIONS") {
      return answer_preflight();
    }
    if (head.path == "/metrics") {
      require(Refusal::token, gateway_.access().check_token(head.field("authorization")));
      return answer_metrics();
    }
    if (head.path == "/socket") {
      return serve_web_socket(connection_);
    }
    answer_call(connection_, method_at(head.path));
  }

  void check_origin() {
    const RequestHead& head = connection_.request();
    const std::string_view origin = head.field("origin");
    require(Refusal::origin, gateway_.access().check_origin(origin, head.field("host")));

    // A browser names no origin when it fetches an image or follows a link, but it does say this.
    const std::string_view site = head.field("sec-fetch-site");
    if (origin.empty() && (site == "cross-site" || site == "same-site")) {
      require(Refusal::origin,
              {Code::permission_denied, "another site's page may not call this server"});
    }

    if (gateway_.access().lists_origin(origin)) {
      connection_.add_field("Access-Control-Allow-Origin", origin);
      connection_.add_field("Vary", "Origin");
    }
  }

  void answer_preflight() {
    connection_.add_field("Access-Control-Allow-Methods", "GET, POST");
    connection_.add_field(
        "Access-Control-Allow-Headers",
        "Authorization, Content-Type, Content-Encoding, X-User-Agent, Foretick-World, "
        "Connect-Protocol-Version, Connect-Timeout-Ms, Connect-Content-Encoding");
    connection_.add_field("Access-Control-Max-Age", "7200");
    connection_.respond(200, "", "");
  }

  void answer_health() {
    if (const Status readiness = gateway_.readiness(); readiness.code != Code::ok) {
      throw CallError(readiness.code, readiness.message);
    }
    answer_get("text/plain; charset=utf-8", "ok\n");
  }

  // They take a look at every world, which is no work for the loop.
  void answer_metrics() {
    check_get();
    gateway_.call_workers().run([&gateway = gateway_,
                                 connection = connection_.shared_from_this()]() mutable {
      gateway.loop().post([connection = std::move(connection), text = gateway.metrics().text()] {
        connection->respond(200, "text/plain; version=0.0.4; charset=utf-8", text);
      });
    });
  }

  void answer_get(std::string_view content_type, std::string_view body) {
    check_get();
    connection_.respond(200, content_type, body);
  }

  void check_get() {
    const std::string& method = connection_.request().method;
    if (method != "GET" && method != "HEAD") {
      connection_.add_field("Allow", "GET, HEAD");
      throw HttpError(405, Code::unimplemented, "this is read with GET");
    }
  }

  Gateway& gateway_;
  HttpConnection& connection_;
  std::string_view peer_;
  bool is_surplus_;
};

}  // namespace

void serve_http(std::shared_ptr<Link> link) {
  HttpConnection::serve(std::move(link), [](HttpConnection& connection, const auto& failure) {
    Router(connection, false).answer(failure);
  });
}

void turn_away_http(std::shared_ptr<Link> link) {
  HttpConnection::serve(std::move(link), [](HttpConnection& connection, const auto& failure) {
    Router(connection, true).answer(failure);
  });
}

}  // namespace foretick::server::transport
