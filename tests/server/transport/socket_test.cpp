#include "in_memory.hpp"
#include "live_server.hpp"
#include "socket_text.hpp"

namespace foretick::server::transport {
namespace {

using namespace std::chrono_literals;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

const std::string get_world_frame = R"({"id":1,"call":"GetWorld"})";
const std::string world_frame = R"({"id":1,"message":{"firstTick":"7"},"end":true})";
const std::string quiet_watch_frame = R"({"id":2,"call":"Watch","message":{"world":"quiet"}})";

class MemorySocket {
 public:
  explicit MemorySocket(InMemory& server, const std::string& request = upgrade())
      : caller_(server.gateway, [](std::size_t left) { return 1 + left / 2; }) {
    const std::string response = caller_.say(request);
    EXPECT_THAT(response, StartsWith("HTTP/1.1 101"));
    greeting = messages_in(response);
  }

  /// Gives all that comes in answer.
  std::vector<std::string> send(const std::string& text, char flags = '\x81') {
    return messages_in(caller_.say(framed(text, flags)));
  }

  std::vector<std::string> greeting;

 private:
  MemoryCaller caller_;
};

auto ends_call(int id, const std::string& code) {
  return StartsWith(R"({"id":)" + std::to_string(id) + R"(,"end":true,"error":{"code":")" + code);
}

auto ends_socket(const std::string& code, const std::string& words) {
  return ElementsAre(AllOf(StartsWith(R"({"error":{"code":")" + code), HasSubstr(words)),
                     "close 1008");
}

TEST(WebSocket, CarriesEachKindOfCallSideBySide) {
  InMemory server;
  MemorySocket socket(server);
  EXPECT_THAT(socket.send(quiet_watch_frame), ElementsAre(R"({"id":2,"message":{"tick":"1"}})",
                                                          R"({"id":2,"message":{"tick":"2"}})"));
  EXPECT_THAT(socket.send(R"({"id":3,"call":"SubmitStream"})"), IsEmpty());
  EXPECT_THAT(socket.send(get_world_frame), ElementsAre(world_frame));
  EXPECT_THAT(socket.send(R"({"message":{"commands":[{},{}]},"id":3})"),
              ElementsAre(R"({"id":3,"message":{"tick":"2"}})"));
  EXPECT_THAT(socket.send(R"({"id":3,"message":{"commands":[{}]},"end":true})"),
              ElementsAre(R"({"id":3,"message":{"tick":"1"}})", R"({"id":3,"end":true})"));
  EXPECT_THAT(socket.send(R"({"id":2,"cancel":true})"), ElementsAre(ends_call(2, "canceled")));

  // A call that has ended takes no notice, and its id is free.
  EXPECT_THAT(socket.send(R"({"id":3,"message":{}})"), IsEmpty());
  EXPECT_THAT(socket.send(get_world_frame), ElementsAre(world_frame));
  EXPECT_THAT(server.gateway.metrics().text(),
              HasSubstr(R"({code="ok",method="GetWorld",protocol="websocket"} 2)"));
}

TEST(WebSocket, FindsAMessageWhateverItsTextHolds) {
  InMemory server;
  MemorySocket socket(server);
  EXPECT_THAT(socket.send(R"({"id":1,"message":{"world":"}\"{\\"},)", '\x01'), IsEmpty());
  EXPECT_THAT(socket.send(R"("call":"GetWorld"})", '\x80'),
              ElementsAre(HasSubstr(R"("hash":"}\"{\\")")));
}

TEST(WebSocket, GoesOnAfterACallFails) {
  InMemory server;
  MemorySocket socket(server);
  EXPECT_THAT(socket.send(R"({"id":1,"call":"Predcit"})"),
              ElementsAre(AllOf(ends_call(1, "unimplemented"), HasSubstr("Predict"))));
  EXPECT_THAT(socket.send(R"({"id":1,"call":"GetWorld","message":{"wrold":"w"}})"),
              ElementsAre(AllOf(ends_call(1, "invalid_argument"), HasSubstr("did you mean"))));
  EXPECT_THAT(socket.send(R"({"id":1,"call":"GetWorld","message":{"world":"wait"},"timeoutMs":5})"),
              ElementsAre(ends_call(1, "deadline_exceeded")));
  EXPECT_THAT(socket.send(get_world_frame), ElementsAre(world_frame));
}

TEST(WebSocket, EndsAtAFrameThatIsNotItsFormAndCancelsItsCalls) {
  for (const auto& [frame, words] : std::vector<std::pair<std::string, std::string>>{
           {"", "one JSON object"},
           {"[1]", "one JSON object"},
           {R"({"id":1,"message":{})", "one JSON object"},
           {R"({"call":"GetWorld"})", "must have an id"},
           {R"({"id":1,"token":"secret"})", "must have an id"},
           {R"({"id":-1})", "id: must be a whole number"},
           {R"({"id":{}})", "id: must be a whole number"},
           {R"({"id":1,"cal":"GetWorld"})", "did you mean"},
           {R"({"id":1,"message":[]})", "message: must be an object"},
           {R"({"id":2,"timeoutMs":1})", "opens a call"},
           {R"({"id":2,"message":{}})", "takes no more"},
           {quiet_watch_frame, "still open"}}) {
    InMemory server;
    MemorySocket socket(server);
    socket.send(quiet_watch_frame);
    EXPECT_THAT(socket.send(frame), ends_socket("invalid_argument", words)) << frame;
    EXPECT_EQ(server.service.last_code, Code::canceled);
  }
  InMemory server;
  EXPECT_THAT(MemorySocket(server).send(get_world_frame, '\x82'), ElementsAre("close 1003"));
}

TEST(WebSocket, NeedsTheTokenFirstAndNeverFromTheUrl) {
  InMemory server({.token = "secret"});
  EXPECT_THAT(MemorySocket(server, upgrade("", "/socket?token=secret")).send(get_world_frame),
              ends_socket("unauthenticated", "needs a token"));
  EXPECT_THAT(MemorySocket(server).send(R"({"token":"secre"})"),
              ends_socket("unauthenticated", "wrong"));
  EXPECT_THAT(MemorySocket(server, upgrade("Authorization: Bearer secre\r\n")).greeting,
              ends_socket("unauthenticated", "wrong"));
  EXPECT_THAT(MemorySocket(server).send(std::string(65'537, ' ')), ElementsAre("close 1009"));
  EXPECT_EQ(server.service.begun, 0);

  MemorySocket socket(server);
  EXPECT_THAT(socket.send(R"({"token":"secret"})"), IsEmpty());
  EXPECT_THAT(socket.send(get_world_frame), ElementsAre(world_frame));
  EXPECT_THAT(
      MemorySocket(server, upgrade("Authorization: Bearer secret\r\n")).send(get_world_frame),
      ElementsAre(world_frame));
}

TEST(WebSocket, AsksAboutItsTokenForEachCallAndTakesANewOne) {
  InMemory server({.token = "secret"});
  server.service.guest_token = "first";
  MemorySocket socket(server);
  socket.send(R"({"token":"first"})");
  EXPECT_THAT(socket.send(get_world_frame), ElementsAre(world_frame));

  server.service.guest_token = "second";
  EXPECT_THAT(socket.send(get_world_frame), ElementsAre(ends_call(1, "unauthenticated")));
  socket.send(R"({"token":"second"})");
  EXPECT_THAT(socket.send(get_world_frame), ElementsAre(world_frame));
}

TEST(WebSocket, KeepsTheGuardsOfThePort) {
  InMemory server({.origins = {"https://game.example"}});
  for (const char* origin : {"https://other.example", "null", "http://localhost:8081"}) {
    EXPECT_THAT(server.ask(upgrade("Origin: " + std::string(origin) + "\r\n")),
                is_error(403, "permission_denied"));
  }
  EXPECT_THAT(server.ask(upgrade("Host: other.example\r\n")), is_error(403, "permission_denied"));
  EXPECT_THAT(server.ask(get("/socket")), is_error(426, "invalid_argument"));
  EXPECT_EQ(server.ask(get("/socket", "Upgrade: websocket\r\n")).status, 400);

  EXPECT_THAT(
      MemorySocket(server, upgrade("Origin: https://game.example\r\n")).send(get_world_frame),
      ElementsAre(world_frame));
}

TEST(WebSocket, LimitsAMessage) {
  InMemory server;
  MemorySocket socket(server);
  const auto send_of_size = [&](std::size_t size) {
    return socket.send(R"({"id":1,"call":"GetWorld","message":{)" + std::string(size - 2, ' ') +
                       "}}");
  };
  EXPECT_THAT(send_of_size(1 << 20), ElementsAre(world_frame));
  EXPECT_THAT(send_of_size((1 << 20) + 1), ElementsAre(ends_call(1, "resource_exhausted")));
  EXPECT_THAT(send_of_size(2 << 20), ElementsAre("close 1009"));
}

TEST(WebSocket, AnswersEveryBatchOfAStreamThatIsFarAhead) {
  InMemory server;
  std::string input = upgrade() + framed(R"({"id":1,"call":"SubmitStream"})");
  for (int count = 0; count < 500; ++count) {
    input += framed(R"({"id":1,"message":{"commands":[{}]}})");
  }
  std::vector<std::string> expected(500, R"({"id":1,"message":{"tick":"1"}})");
  expected.emplace_back(R"({"id":1,"end":true})");
  EXPECT_EQ(MemorySocket(server, input + framed(R"({"id":1,"end":true})")).greeting, expected);
}

TEST(WebSocket, ItsCallsCountAgainstTheLimitAndEndWithIt) {
  LiveServer live({.max_calls = 1});
  {
    RawClient client(live.http(), upgrade() + framed(quiet_watch_frame) + framed(get_world_frame));
    EXPECT_THAT(client.until("--max-calls"), HasSubstr("resource_exhausted"));
  }
  EXPECT_EQ(live.end_of(1), Code::canceled);
}

TEST(WebSocket, DropsSilentIdleSlowAndStalledCallers) {
  const auto last_words = [](const TransportLimits& limits, const std::string& frames) {
    LiveServer live(limits, {.token = "secret"});
    std::string words;
    eventually([&] {  // A busy machine may use up the time before the upgrade is read.
      return (words = RawClient(live.http(), upgrade() + frames).until("\x88\x02"))
          .starts_with("HTTP/1.1 101");
    });
    return messages_in(words);
  };
  const std::string token = framed(R"({"token":"secret"})");
  EXPECT_THAT(last_words({.request_timeout = 50ms}, ""), ends_socket("unauthenticated", "in time"));
  EXPECT_THAT(last_words({.idle_timeout = 200ms}, token), ElementsAre("close 1000"));
  EXPECT_THAT(
      last_words({.request_timeout = 200ms, .idle_timeout = 1h}, token + framed("{", '\x01')),
      IsEmpty());

  LiveServer live({.idle_timeout = 200ms});
  const RawClient stalled(
      live.http(), upgrade() + framed(R"({"id":1,"call":"Watch","message":{"world":"flood"}})"));
  EXPECT_EQ(live.end_of(1), Code::canceled);
}

TEST(WebSocket, SpeaksTlsAndSaysWhyItClosesWhenTheServerStops) {
  const test::ScratchFolder folder;
  LiveServer live({}, {}, make_certificate(folder, "own"));
  const TlsContext tls = TlsContext::unverified_client();
  RawClient client(live.http(), upgrade() + framed(quiet_watch_frame), &tls);
  client.until(R"("tick":"2")");

  live.server.stop();
  EXPECT_THAT(messages_in(client.until_closed()),
              ElementsAre(testing::_, testing::_, ends_call(2, "unavailable"), "close 1001"));
}

}  // namespace
}  // namespace foretick::server::transport
