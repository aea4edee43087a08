#include "transport/http_routes.hpp"

#include <fmt/core.h>
#include <google/protobuf/descriptor.h>

#include "text/wording.hpp"
#include "transport/codes.hpp"
#include "transport/connect.hpp"
#include "transport/header_text.hpp"
#include "viewer/assets.hpp"

namespace foretick::server::transport {
namespace {

constexpr std::string_view page_policy =
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

constexpr std::chrono::milliseconds turn_away_timeout{1000};

const google::protobuf::MethodDescriptor& method_at(std::string_view path) {
  const google::protobuf::ServiceDescriptor& service = service_descriptor();
  const std::string prefix = '/' + service.full_name() + '/';
  if (!path.starts_with(prefix)) {
    throw HttpError(404, Code::unimplemented,
                    "nothing is at " + io::detail::in_quotes(path) + "; calls are under " + prefix);
  }

  const std::string name(path.substr(prefix.size()));
  if (const auto* method = service.FindMethodByName(name)) {
    return *method;
  }
  std::vector<std::string> names;
  names.reserve(static_cast<std::size_t>(service.method_count()));
  for (int index = 0; index < service.method_count(); ++index) {
    names.push_back(service.method(index)->name());
  }
  throw HttpError(404, Code::unimplemented,
                  "there is no call " + io::detail::in_quotes(name) + "; " +
                      io::detail::suggestion(name, names));
}

class Router {
 public:
  Router(Gateway& gateway, HttpConnection& connection, std::string_view peer, bool is_surplus)
      : gateway_(gateway), connection_(connection), peer_(peer), is_surplus_(is_surplus) {}

  void run() {
    while (answer_next()) {
    }
    if (connection_.was_slow()) {
      gateway_.note(Refusal::slow, peer_, "the caller was too slow");
    }
  }

 private:
  bool answer_next() {
    try {
      if (!connection_.next_request()) {
        return false;
      }
      route();
    } catch (const HttpError& error) {
      if (!connection_.was_slow()) {
        gateway_.note(Refusal::malformed, peer_, error.what());
      }
      fail(error.status(), {error.code(), error.what()});
    } catch (const std::exception&) {
      const Status status = status_of_current_exception();
      fail(http_status_of(status.code), status);
    }
    return true;
  }

  void fail(int http_status, const Status& status) {
    if (connection_.has_responded()) {
      connection_.close_after_response();
    } else {
      respond_with_error(connection_, http_status, status);
    }
  }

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
      return answer_get("text/plain; version=0.0.4; charset=utf-8", gateway_.metrics().text());
    }
    answer_call(gateway_, connection_, peer_, method_at(head.path));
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

  void answer_get(std::string_view content_type, std::string_view body) {
    const std::string& method = connection_.request().method;
    if (method != "GET" && method != "HEAD") {
      connection_.add_field("Allow", "GET, HEAD");
      throw HttpError(405, Code::unimplemented, "this is read with GET");
    }
    connection_.respond(200, content_type, body);
  }

  Gateway& gateway_;
  HttpConnection& connection_;
  std::string_view peer_;
  bool is_surplus_;
};

}  // namespace

void serve_http(Gateway& gateway, Channel& channel, std::string_view peer) {
  HttpConnection connection(channel, gateway.limits());
  Router(gateway, connection, peer, false).run();
}

void turn_away_http(Gateway& gateway, Channel& channel, std::string_view peer) {
  HttpConnection connection(
      channel, {.request_timeout = turn_away_timeout, .idle_timeout = turn_away_timeout});
  Router(gateway, connection, peer, true).run();
}

}  // namespace foretick::server::transport
