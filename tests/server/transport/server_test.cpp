#include "live_server.hpp"
#include "transport/health_probe.hpp"

namespace foretick::server::transport {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;
using testing::StartsWith;

const std::string waiting_call = post("GetWorld", R"({"world":"wait"})");
const std::string flooding_call = post_stream("Watch", enveloped(R"({"world":"flood"})"));
const std::string last_request = "Connection: close\r\n";

std::string refusal_to_listen(const ServerOptions& options) {
  return refusal_of([&] { const Server server(options); });
}

TEST(Address, IsReadAndWritten) {
  EXPECT_EQ(parse_address("game.example:80").text(), "game.example:80");
  EXPECT_EQ(parse_address("[::]:65535").reachable().text(), "[::1]:65535");
  EXPECT_EQ(parse_address("0").text(), "127.0.0.1:0");
  for (const char* text : {"", "host", "host:", ":80", "host:65536", "host:-1", "::1:80",
                           "http://host:80", "host:80/"}) {
    EXPECT_THAT(refusal_of([&] { (void)parse_address(text); }), HasSubstr("HOST:PORT")) << text;
  }
}

TEST(Server, NeedsATokenBeyondLoopback) {
  const Address everywhere{"0.0.0.0", 0};
  EXPECT_THAT(refusal_to_listen({.grpc = everywhere}), HasSubstr("needs a token"));
  EXPECT_THAT(refusal_to_listen({.grpc = any_port, .http = Address{"::", 0}}),
              HasSubstr("needs a token"));

  EXPECT_TRUE(Server({.http = everywhere, .access = {.token = "secret"}}).is_beyond_loopback());
  EXPECT_TRUE(Server({.grpc = everywhere, .access = {.no_auth = true}}).is_beyond_loopback());
  EXPECT_FALSE(Server({.http = Address{"localhost", 0}}).is_beyond_loopback());
}

TEST(Server, RefusesRulesThatCouldNeverMatch) {
  EXPECT_THAT(refusal_to_listen({.http = any_port, .access = {.origins = {"game.example"}}}),
              StartsWith("--allow-origin"));
  EXPECT_THAT(refusal_to_listen({.http = any_port, .access = {.hosts = {"http://game.example"}}}),
              StartsWith("--allow-host"));
}

TEST(Server, SharesNoPort) {
  const LiveServer first;
  EXPECT_THAT(refusal_to_listen({.grpc = first.grpc()}), HasSubstr("--grpc: cannot listen"));
  EXPECT_THAT(refusal_to_listen({.http = first.http()}), HasSubstr("already in use"));
}

TEST(Server, NoticesThatACallerWentAway) {
  LiveServer live;
  {
    const RawClient client(live.http(), waiting_call);
    ASSERT_TRUE(live.has_begun(1));
  }
  EXPECT_EQ(live.end_of(1), Code::canceled);
}

TEST(Server, EndsAQuietStreamAtItsDeadlineOrWhenItsCallerGoes) {
  LiveServer live;
  const std::string request = enveloped(R"({"world":"quiet"})");
  RawClient(live.http(), post_stream("Watch", request)).until(R"("tick":"2")");
  EXPECT_EQ(live.end_of(1), Code::canceled);

  RawClient client(live.http(), post_stream("Watch", request, "Connect-Timeout-Ms: 50\r\n"));
  EXPECT_THAT(client.until("deadline_exceeded"), HasSubstr("deadline_exceeded"));
}

TEST(Server, AnswersEachBatchBeforeTheNextIsSent) {
  LiveServer live;
  RawClient client(live.http(), chunked_stream_head("SubmitStream"));
  client.send(chunk(enveloped(R"({"commands":[{}]})")));
  EXPECT_THAT(client.until(R"("1"})"), HasSubstr(R"({"tick":"1"})"));
  client.send(chunk(enveloped(R"({"commands":[{},{}]})")));
  EXPECT_THAT(client.until(R"("2"})"), HasSubstr(R"({"tick":"2"})"));
  client.send(chunk(""));
  EXPECT_EQ(live.end_of(1), Code::ok);
}

TEST(Server, LimitsCallsOverAllConnections) {
  LiveServer live({.max_calls = 1});
  const RawClient first(live.http(), waiting_call);
  ASSERT_TRUE(live.has_begun(1));
  EXPECT_THAT(RawClient(live.http(), post("GetWorld", "{}", last_request)).until_closed(),
              testing::AllOf(StartsWith("HTTP/1.1 429"), HasSubstr("--max-calls")));
}

TEST(Server, TellsAConnectionOverTheLimitAndStaysHealthy) {
  LiveServer live({.max_connections = 1});
  const auto answers = [&](const std::string& path, const std::string& status) {
    return eventually([&] {
      RawClient client(live.http(), get(path, last_request));
      return client.until_closed().starts_with("HTTP/1.1 " + status);
    });
  };
  {
    const RawClient first(live.http(), waiting_call);
    ASSERT_TRUE(live.has_begun(1));
    EXPECT_TRUE(answers("/", "503"));
    EXPECT_TRUE(answers("/healthz", "200"));
  }
  EXPECT_TRUE(answers("/", "200"));
}

TEST(Server, FreesAConnectionsPlaceAsSoonAsItsCallerCloses) {
  // If each place were held for the two seconds that a caller has to close, this would take 200.
  const LiveServer live({.max_connections = 1});
  int answered = 0;
  EXPECT_TRUE(eventually([&] {
    answered += RawClient(live.http(), get("/")).until("\r\n").starts_with("HTTP/1.1 200") ? 1 : 0;
    return answered == 100;
  }));
}

TEST(Server, DropsSilentAndTricklingCallers) {
  const LiveServer live({.request_timeout = 50ms, .idle_timeout = 1h});
  EXPECT_EQ(RawClient(live.http()).until_closed(), "");
  RawClient(live.grpc()).until_closed();
  EXPECT_TRUE(eventually(
      [&] { return RawClient(live.http(), "GET /").until_closed().starts_with("HTTP/1.1 408"); }));

  // A head and a body that never end. Each byte comes in time, and the whole does not.
  for (const std::string& start : {std::string("GET /"), post_head("GetWorld", "application/json",
                                                                   "Content-Length: 60000\r\n")}) {
    RawClient client(live.http(), start);
    EXPECT_TRUE(eventually([&] { return client.has_answer() || !client.send("x"); }));
    EXPECT_THAT(client.until_closed(), testing::AnyOf("", HasSubstr("too slowly")));
  }
}

TEST(Server, DropsIdleAndStalledCallers) {
  LiveServer live({.request_timeout = 1h, .idle_timeout = 50ms});
  EXPECT_THAT(RawClient(live.http(), get("/healthz")).until_closed(), StartsWith("HTTP/1.1 200"));

  const RawClient stalled(live.http(), flooding_call);
  EXPECT_EQ(live.end_of(1), Code::canceled);
}

TEST(Server, EndsBlockedCallsWhenItStops) {
  LiveServer live({.request_timeout = 1h, .idle_timeout = 1h});
  RawClient idle(live.http());
  RawClient reading(live.http(), chunked_stream_head("SubmitStream"));
  const RawClient writing(live.http(), flooding_call);
  ASSERT_TRUE(live.has_begun(2));

  live.server.close();
  EXPECT_THAT(RawClient(live.http(), get("/healthz")).until_closed(), StartsWith("HTTP/1.1 503"));
  live.server.stop();
  EXPECT_EQ(live.service.ended, 2);
  EXPECT_EQ(idle.until_closed(), "");
  EXPECT_THAT(reading.until_closed(), testing::AnyOf("", HasSubstr("unavailable")));
}

TEST(Tls, CarriesLargeCallsAndNothingPlain) {
  const test::ScratchFolder folder;
  const LiveServer live({}, {}, make_certificate(folder, "own"));
  const TlsContext tls = TlsContext::unverified_client();
  const std::string name(300'000, 'n');
  RawClient client(live.http(), post("GetWorld", R"({"world":")" + name + "\"}", last_request),
                   &tls);
  EXPECT_THAT(responses_in(client.until_closed()).at(0).body, HasSubstr(name));

  EXPECT_EQ(refusal_of([&] { probe_health(live.http(), true, 60s); }), "");
  EXPECT_NE(refusal_of([&] { probe_health(live.http(), false, 60s); }), "");
}

TEST(Tls, NamesTheFileThatIsWrong) {
  const test::ScratchFolder folder;
  const TlsFiles own = make_certificate(folder, "own");
  const TlsFiles other = make_certificate(folder, "other");
  const auto refusal = [](const std::filesystem::path& certificate, const auto& key) {
    return refusal_to_listen({.http = any_port, .tls = TlsFiles{certificate, key}});
  };
  EXPECT_THAT(refusal(own.certificate, other.key),
              HasSubstr("other.key: is not the certificate's"));
  EXPECT_THAT(refusal(own.key, own.certificate), HasSubstr("own.key: holds no usable PEM cert"));
  EXPECT_THAT(refusal(own.certificate, folder.path("none")), HasSubstr("none: "));

  const std::string both = folder.write("both", folder.read("own.key") + folder.read("own.crt"));
  EXPECT_EQ(refusal(both, both), "");
}

}  // namespace
}  // namespace foretick::server::transport
