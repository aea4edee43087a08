// One connection to a new service that holds a small world, "w". No socket is opened.
//
// An input is pieces between lines of "~". Most are sent as they are, but ":Name BODY" is a call
// in JSON, "!Name BODY" one in binary, and ";Name BODY" one that streams. These get a true head,
// so that changes to a body reach the service. Likewise "=TEXT" is a WebSocket's frame.

#include <algorithm>

#include "fuzz/targets.hpp"
#include "output/log.hpp"
#include "server/transport/memory_caller.hpp"
#include "server/transport/socket_text.hpp"
#include "service/world_service.hpp"

namespace foretick::fuzz {
namespace {

using server::transport::enveloped;

std::string request_of(std::string_view piece) {
  if (piece.starts_with('=')) {
    return server::transport::framed(std::string(piece.substr(1)));
  }
  const std::size_t space = piece.find(' ');
  if (piece.find_first_of(":!;") != 0 || space == std::string_view::npos) {
    return std::string(piece);
  }

  const std::string message(piece.substr(space + 1));
  const std::string body = piece[0] == ';' ? enveloped(message) : message;
  const char* type = piece[0] == ';' ? "connect+json" : piece[0] == '!' ? "proto" : "json";
  return "POST /foretick.v1.WorldService/" + std::string(piece.substr(1, space - 1)) +
         " HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/" + type +
         "\r\nContent-Length: " + std::to_string(body.size()) + "\r\n\r\n" + body;
}

std::string requests_of(std::string_view input) {
  constexpr std::string_view divider = "\n~\n";
  std::string requests;
  while (!input.empty()) {
    const std::size_t end = std::min(input.find(divider), input.size());
    requests += request_of(input.substr(0, end));
    input.remove_prefix(std::min(end + divider.size(), input.size()));
  }
  return requests;
}

io::Scene small_scene() {
  return io::parse_scene(R"({"settings": {"tick_rate": 20, "gravity": [0, -10]},
    "kinds": {"ball": {"shape": {"circle": {"radius": 0.5}}}},
    "entities": [{"shape": {"mask": {"rows": ["####", "#..#"]}}, "motion": "static"},
                 {"kind": "ball", "name": "cue", "position": [1.5, 1.5]},
                 {"shape": {"box": {"width": 1, "height": 1}}, "position": [-1, 2]}]})");
}

bool run_http(std::string_view input) {
  server::start_server_log(server::LogFormat::text, server::LogLevel::error);
  server::ServiceOptions options;
  options.limits.max_window_ms = 1000;
  options.limits.world = small_options().limits;
  server::WorldService service(options);
  static const io::Scene scene = small_scene();
  service.add("w", scene, {Ticks{2}, Ticks{2}});

  server::transport::EventLoop loop;
  server::transport::Gateway gateway(loop, service, {.origins = {"https://game.example"}},
                                     {.max_message_mib = 1});

  // In uneven portions, as a network gives them.
  server::transport::MemoryCaller caller(gateway, [](std::size_t left) { return 1 + left / 3; });
  std::string responses = caller.say(requests_of(input));
  responses += caller.hang_up();
  require(service.stop(), "the service stops");

  const auto says = [&](std::string_view text) {
    return responses.find(text) != std::string::npos;
  };
  require(responses.empty() || responses.starts_with("HTTP/1."), "what is sent is a response");
  require(!says("HTTP/1.1 500 Internal Server Error\r\n") && !says(R"("code":"internal")"),
          "no request is the server's fault: " + responses);
  return (says("HTTP/1.1 200") || says(R"("end":true})")) && !says("HTTP/1.1 4") &&
         !says("HTTP/1.1 5");
}

Inputs http_seeds() {
  const std::string call = " /foretick.v1.WorldService/";
  const std::string head = " HTTP/1.1\r\nHost: localhost:8080\r\n";
  const std::string json = "Content-Type: application/json; charset=utf-8\r\n";
  const std::string gzip_of_empty_object(
      "\x1F\x8B\x08\0\0\0\0\0\0\x03\xAB\xAE\x05\0\x43\xBF\xA6\xA3\x02\0\0\0", 22);

  Inputs seeds = files_in("tests/fuzz/seeds/http");
  seeds["pages"] = "GET /healthz HTTP/1.0\r\nConnection: keep-alive\r\n\r\nHEAD /index.html" +
                   head + "\r\nGET /metrics" + head +
                   "Authorization: Bearer x\r\nConnection: close\r\n\r\n";
  seeds["query"] = "GET" + call +
                   "GetWorld?connect=v1&encoding=json&message=%7B%22world%22:%22w%22%7D" + head +
                   "\r\nGET" + call + "GetWorld?encoding=proto&base64=1&message=CgF3" + head +
                   "Sec-Fetch-Site: same-origin\r\n\r\n";
  seeds["preflight"] = "OPTIONS" + call + "Step" + head + "Origin: https://game.example\r\n\r\n";
  seeds["chunks"] = "POST" + call + "Step" + head + json +
                    "Connect-Protocol-Version: 1\r\nConnect-Timeout-Ms: 600000\r\n"
                    "Expect: 100-continue\r\nTransfer-Encoding: chunked\r\n\r\n"
                    "9;a=b\r\n{\"world\":\r\n4\r\n\"w\"}\r\n0\r\nTrailer: x\r\n\r\n";
  seeds["gzip"] = "POST" + call + "ListWorlds" + head + json +
                  "Content-Encoding: gzip\r\nContent-Length: 22\r\n\r\n" + gzip_of_empty_object;
  seeds["socket"] = server::transport::upgrade() + R"(
~
={"token": "x"}
~
={"id": 1, "call": "Watch", "message": {"world": "w"}, "timeoutMs": 600000}
~
={"id": 2, "call": "SubmitStream", "message": {"world": "w"}}
~
={"id": 2, "message": {"world": "w", "commands": [{"destroy": {"id": 2}}]}, "end": true}
~
={"id": 1, "cancel": true})";
  seeds["binary"] = "!Step \n\x01w\x10\x02\n~\n!Predict \n\x01w\x1A\x01\x02\x30\x01\x38\x01";
  return seeds;
}

}  // namespace

Target http_target() { return {"http", run_http, http_seeds, true}; }

}  // namespace foretick::fuzz
