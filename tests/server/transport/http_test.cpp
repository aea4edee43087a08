#include "in_memory.hpp"

namespace foretick::server::transport {
namespace {

using testing::HasSubstr;
using testing::Not;

const std::string get_world_url = call_prefix + "GetWorld";

TEST(Http, ServesThePageUnderAStrictPolicyAndWithoutAToken) {
  InMemory server({.token = "secret"});
  const Response page = server.ask(get("/?world=pool", "Sec-Fetch-Site: cross-site\r\n"));
  EXPECT_EQ(page.status, 200);
  EXPECT_THAT(page.body, HasSubstr("<html"));
  EXPECT_THAT(page.fields.at("Content-Security-Policy"), HasSubstr("default-src 'none'"));
  EXPECT_EQ(page.fields.at("X-Content-Type-Options"), "nosniff");
  EXPECT_EQ(server.ask(get("/../CMakeLists.txt")).status, 404);
}

TEST(Http, AnswersHeadWithoutABody) {
  const std::string text = InMemory().exchange("HEAD /healthz HTTP/1.1\r\nHost: a\r\n\r\n");
  EXPECT_THAT(text, HasSubstr("Content-Length: 3\r\n"));
  EXPECT_THAT(text, testing::EndsWith("\r\n\r\n"));
}

TEST(Http, KeepsTheConnectionUnlessAskedNotTo) {
  const auto responses = responses_in(InMemory().exchange(
      post("Nothing", "{}") + "\r\n" + get("/healthz", "Connection: close\r\n") + get("/healthz")));
  ASSERT_EQ(responses.size(), 2U);
  EXPECT_FALSE(responses[0].fields.contains("Connection"));
  EXPECT_EQ(responses[1].fields.at("Connection"), "close");
}

TEST(Http, NeverTakesAnUnreadBodyForARequest) {
  const std::string input = post("Nothing", get("/healthz"));
  for (const std::size_t piece : {std::size_t{1}, input.size()}) {
    EXPECT_EQ(responses_in(InMemory().exchange(input, piece)).size(), 1U);
  }
}

TEST(Http, StreamsWithoutChunksToAnOldProxy) {
  std::string request = post_stream("Watch", enveloped("{}"));
  request.replace(request.find("1.1"), 3, "1.0");
  const Response response = InMemory().ask(request);
  EXPECT_FALSE(response.fields.contains("Transfer-Encoding"));
  EXPECT_THAT(response.body, testing::EndsWith(enveloped("{}", 2)));
}

TEST(Http, SaysContinueOnlyToARequestThatItWillRead) {
  const std::string request = post("GetWorld", "{}", "Expect: 100-continue\r\n");
  const auto accepted = responses_in(InMemory().exchange(request, request.size() - 2));
  ASSERT_EQ(accepted.size(), 2U);
  EXPECT_EQ(accepted[0].status, 100);
  EXPECT_EQ(accepted[1].status, 200);

  EXPECT_EQ(InMemory({.token = "secret"}).ask(request.substr(0, request.size() - 2)).status, 401);
}

TEST(Http, RefusesAmbiguousOrMalformedFraming) {
  for (const std::string& request :
       {post("GetWorld", "{}", "Transfer-Encoding: chunked\r\n"),
        post("GetWorld", "{}", "Transfer-Encoding: gzip\r\n"),
        post("GetWorld", "{}", "Content-Length: 1\r\n"), get("/", "No colon\r\n"),
        post_head("GetWorld", "application/json", "Transfer-Encoding: chunked\r\n") + "x\r\n",
        std::string("GET / HTTP/1.1\r\n\r\n"), std::string("\x16\x03\x01")}) {
    EXPECT_THAT(InMemory().ask(request + get("/healthz")), is_error(400, "invalid_argument"))
        << request;
  }
  EXPECT_THAT(InMemory().ask(get("/", "Long: " + std::string(65'536, 'x') + "\r\n")),
              is_error(431, "resource_exhausted"));
}

TEST(Access, NeedsTheWholeToken) {
  InMemory server({.token = "secret"});
  const auto ask = [&](const std::string& path, const std::string& authorization) {
    return server.ask(get(path, "Authorization: " + authorization + "\r\n"));
  };
  for (const char* wrong : {"", "Bearer", "Bearer secre", "Bearer secrets", "Bearer SECRET",
                            "Basic secret", "secret"}) {
    EXPECT_THAT(ask(get_world_url, wrong), is_error(401, "unauthenticated"));
    EXPECT_EQ(ask("/metrics", wrong).fields.at("WWW-Authenticate"), "Bearer");
  }
  EXPECT_THAT(server.ask(post_stream("Watch", enveloped("{}"))).body, HasSubstr("unauthenticated"));
  EXPECT_EQ(server.service.begun, 0);

  EXPECT_EQ(ask(get_world_url, "Bearer secret").status, 200);
  EXPECT_EQ(ask("/metrics", "bearer  secret").status, 200);
  EXPECT_EQ(ask("/healthz", "").status, 200);
}

TEST(Access, AnswersOnlyToKnownNames) {
  InMemory server({.hosts = {"Game.example"}});
  for (const char* host : {"localhost", "LOCALHOST.:1", "127.0.0.1:80", "192.0.2.3", "[::1]",
                           "[::1]:80", "game.example:443"}) {
    EXPECT_EQ(server.ask(get(get_world_url, "", host)).status, 200) << host;
  }
  for (const char* host : {"other.example", "localhost.other.example", "127.0.0.1.other.example",
                           "localhost:1@other.example", "localhost\r\nHost: other.example"}) {
    EXPECT_THAT(server.ask(get(get_world_url, "", host)), is_error(403, "permission_denied"));
    EXPECT_EQ(server.ask(get("/", "", host)).status, 403);
  }
  EXPECT_EQ(server.ask(get("/healthz", "", "other.example")).status, 200);
  EXPECT_EQ(InMemory({.hosts = {"*"}}).ask(get("/", "", "other.example")).status, 200);
}

TEST(Access, KeepsOtherSitesPagesOut) {
  InMemory server;
  for (const std::string field :
       {"Origin: https://other.example", "Origin: null", "Origin: http://localhost:8081",
        "Origin: http://localhost", "Sec-Fetch-Site: cross-site", "Sec-Fetch-Site: same-site"}) {
    EXPECT_THAT(server.ask(post("GetWorld", "{}", field + "\r\n")),
                is_error(403, "permission_denied"));
    EXPECT_EQ(server.ask(get(get_world_url, field + "\r\n")).status, 403);
  }
  EXPECT_EQ(server.service.begun, 0);

  const Response own = server.ask(post("GetWorld", "{}", "Origin: http://localhost:8080\r\n"));
  EXPECT_EQ(own.status, 200);
  EXPECT_FALSE(own.fields.contains("Access-Control-Allow-Origin"));
}

TEST(Access, LetsAListedSiteCall) {
  InMemory server({.token = "secret", .origins = {"https://Game.example:443/"}});
  const std::string origin = "Origin: https://game.example\r\nSec-Fetch-Site: cross-site\r\n";
  const Response preflight = server.ask("OPTIONS" + get(get_world_url, origin).substr(3));
  EXPECT_EQ(preflight.status, 200);
  EXPECT_EQ(preflight.fields.at("Access-Control-Allow-Origin"), "https://game.example");
  EXPECT_THAT(preflight.fields.at("Access-Control-Allow-Headers"), HasSubstr("Authorization"));

  const Response refused = server.ask(post("GetWorld", "{}", origin));
  EXPECT_EQ(refused.status, 401);
  EXPECT_EQ(refused.fields.at("Access-Control-Allow-Origin"), "https://game.example");
  EXPECT_EQ(server.ask(post("GetWorld", "{}", "Origin: http://game.example\r\n")).status, 403);
}

TEST(Metrics, CountCallsAndHoldNoCallersText) {
  InMemory server;
  server.gateway.metrics().add_sampler([] {
    return std::vector<Sample>{{"ticks_total", "Ticks.", 12}, {"worlds", "Worlds.", 3}};
  });
  server.exchange(post("GetWorld", "{}") + post("GetWorld", "{}") + post("Stranger", "{}") +
                  post("GetWorld", R"({"world":"fail 5 Stranger"})") + get("/", "", "Stranger"));

  const std::string text = server.ask(get("/metrics")).body;
  for (const char* line : {
           "foretick_calls_total{code=\"ok\",method=\"GetWorld\",protocol=\"connect\"} 2\n",
           "foretick_calls_total{code=\"not_found\",method=\"GetWorld\",protocol=\"connect\"} 1\n",
           "foretick_call_seconds_count{method=\"GetWorld\"} 3\n",
           "foretick_refusals_total{reason=\"host\"} 1\n",
           "# TYPE ticks_total counter\nticks_total 12\n",
           "# TYPE worlds gauge\nworlds 3\n",
       }) {
    EXPECT_THAT(text, HasSubstr(line));
  }
  EXPECT_THAT(text, Not(HasSubstr("tranger")));
}

}  // namespace
}  // namespace foretick::server::transport
