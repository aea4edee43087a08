#include <nlohmann/json.hpp>
#include <zlib.h>

#include <random>

#include "in_memory.hpp"
#include "transport/codec.hpp"

namespace foretick::server::transport {
namespace {

using namespace std::string_literals;
using testing::HasSubstr;

const std::string pool_request = R"({"world":"pool"})";
const std::string pool_reply = R"({"hash":"pool","firstTick":"7"})";
const std::string two_updates = enveloped(R"({"tick":"1"})") + enveloped(R"({"tick":"2"})");
const std::string good_end = enveloped("{}", 2);

std::string gzipped(std::string text) {
  z_stream stream{};
  deflateInit2(&stream, 1, Z_DEFLATED, 16 + MAX_WBITS, 8, Z_DEFAULT_STRATEGY);
  std::string packed(deflateBound(&stream, text.size()), '\0');
  stream.next_in = reinterpret_cast<Bytef*>(text.data());
  stream.avail_in = static_cast<uInt>(text.size());
  stream.next_out = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_out = static_cast<uInt>(packed.size());
  deflate(&stream, Z_FINISH);
  packed.resize(stream.total_out);
  deflateEnd(&stream);
  return packed;
}

std::string repeated(const std::string& text, int times) {
  std::string all;
  for (int count = 0; count < times; ++count) {
    all += text;
  }
  return all;
}

TEST(Connect, ReadsLenientJsonAndWritesCanonical) {
  const Response response = InMemory().ask(
      post("GetWorld", "{\"world\": \"pool\", /* why */}", "", "Application/JSON; charset=utf-8"));
  EXPECT_EQ(response.status, 200);
  EXPECT_EQ(response.fields.at("Content-Type"), "application/json");
  EXPECT_EQ(response.body, pool_reply);
  EXPECT_EQ(InMemory().ask(post("GetWorld", "")).body, R"({"firstTick":"7"})");
}

TEST(Connect, CarriesBinaryMessages) {
  const Response response = InMemory().ask(post("GetWorld", "\x0a\x01w", "", "application/proto"));
  EXPECT_EQ(response.fields.at("Content-Type"), "application/proto");
  EXPECT_EQ(response.body, "\x12\x01w\x28\x07");
  EXPECT_THAT(InMemory().ask(post("GetWorld", "\x0a\x05w", "", "application/proto")),
              is_error(400, "invalid_argument"));
}

TEST(Connect, TakesGetOnlyWithoutSideEffects) {
  InMemory server;
  const auto ask = [&](const std::string& tail) { return server.ask(get(call_prefix + tail)); };
  EXPECT_EQ(ask("GetWorld?connect=v1&x=y&encoding=json&message=%7B%22world%22:+%22pool%22%7d").body,
            pool_reply);
  EXPECT_EQ(ask("GetWorld?encoding=proto&base64=1&message=CgF3").body, "\x12\x01w\x28\x07");

  EXPECT_THAT(ask("GetWorld?message=%7"), is_error(400, "invalid_argument"));
  EXPECT_THAT(ask("GetWorld?base64=1&message=*"), is_error(400, "invalid_argument"));
  EXPECT_THAT(ask("GetWorld?encoding=xml"), is_error(415, "invalid_argument"));
  EXPECT_THAT(ask("Step?message={}"), is_error(405, "unimplemented"));
  EXPECT_EQ(ask("Watch").fields.at("Allow"), "POST");
  EXPECT_EQ(server.service.begun, 2);
}

TEST(Connect, GivesEachCodeTheStatusOfTheSpecification) {
  const std::vector<std::pair<std::string, int>> by_number{{"canceled", 499},
                                                           {"unknown", 500},
                                                           {"invalid_argument", 400},
                                                           {"deadline_exceeded", 504},
                                                           {"not_found", 404},
                                                           {"already_exists", 409},
                                                           {"permission_denied", 403},
                                                           {"resource_exhausted", 429},
                                                           {"failed_precondition", 400},
                                                           {"aborted", 409},
                                                           {"out_of_range", 400},
                                                           {"unimplemented", 501},
                                                           {"internal", 500},
                                                           {"unavailable", 503},
                                                           {"data_loss", 500},
                                                           {"unauthenticated", 401}};
  int number = 0;
  for (const auto& [name, status] : by_number) {
    const std::string request = R"({"world":"fail )" + std::to_string(++number) + "\"}";
    EXPECT_THAT(InMemory().ask(post("GetWorld", request)), is_error(status, name));
  }
}

TEST(Connect, KeepsACallersTextInsideTheErrorsJson) {
  const auto message = [](const std::string& request) {
    return nlohmann::json::parse(InMemory().ask(request).body).at("message").get<std::string>();
  };
  EXPECT_EQ(message(post("GetWorld", R"({"world":"fail 5 \"\\\né"})")), "fail 5 \"\\\né");
  EXPECT_THAT(message(get("/\xff\xc0\x80")), HasSubstr("/\uFFFD\uFFFD\uFFFD"));
  EXPECT_THAT(message(post("GetWorld", R"({"wrold":1})")), HasSubstr("did you mean \"world\""));
  EXPECT_THAT(message(post("Predcit", "{}")), HasSubstr("did you mean \"Predict\""));
}

TEST(Connect, RefusesWhatIsNotItsForm) {
  InMemory server;
  for (const char* type : {"application/x-www-form-urlencoded", "text/plain", "",
                           "application/connect+json", "application/grpc"}) {
    EXPECT_THAT(server.ask(post("GetWorld", "{}", "", type)), is_error(415, "invalid_argument"));
  }
  EXPECT_THAT(server.ask(post("Watch", "{}")), is_error(415, "invalid_argument"));
  EXPECT_THAT(server.ask(post("Nothing", "{}")), is_error(404, "unimplemented"));
  for (const char* field : {"Connect-Protocol-Version: 2", "Connect-Timeout-Ms: -1",
                            "Connect-Timeout-Ms: 1.5", "Connect-Timeout-Ms: 12345678901"}) {
    EXPECT_THAT(server.ask(post("GetWorld", "{}", field + "\r\n"s)),
                is_error(400, "invalid_argument"));
  }
  EXPECT_EQ(server.service.begun, 0);
}

TEST(Connect, InterruptsACallAtItsTimeout) {
  EXPECT_THAT(InMemory().ask(post("GetWorld", R"({"world":"wait"})", "Connect-Timeout-Ms: 5\r\n")),
              is_error(504, "deadline_exceeded"));
  EXPECT_EQ(
      InMemory().ask(post("GetWorld", pool_request, "Connect-Timeout-Ms: 9999999999\r\n")).body,
      pool_reply);
}

TEST(Connect, StreamsRepliesAndEndsWithTheStatus) {
  const Response response = InMemory().ask(post_stream("Watch", enveloped(pool_request)));
  EXPECT_EQ(response.fields.at("Content-Type"), "application/connect+json");
  EXPECT_EQ(response.body, two_updates + good_end);

  const Response failed = InMemory().ask(post_stream("Watch", enveloped(R"({"world":"fail"})")));
  EXPECT_EQ(failed.status, 200);
  EXPECT_EQ(failed.body,
            two_updates + enveloped(R"({"error":{"code":"not_found","message":"gone"}})", 2));

  EXPECT_EQ(InMemory().ask(post("Watch", enveloped(""), "", "application/connect+proto")).body,
            enveloped("\x08\x01") + enveloped("\x08\x02") + good_end);
}

TEST(Connect, ReadsAStreamHoweverItIsCut) {
  const std::string batches =
      enveloped(R"({"commands":[{}]})") + enveloped(R"({"commands":[{},{}]})");
  const std::string input =
      chunked_stream_head("SubmitStream") + chunk(batches.substr(0, 3)) + chunk(batches.substr(3)) +
      chunk("") + chunked_stream_head("SubmitStream") + chunk("") + post("GetWorld", pool_request);
  for (std::size_t piece = 1; piece <= input.size(); ++piece) {
    const auto responses = responses_in(InMemory().exchange(input, piece));
    ASSERT_EQ(responses.size(), 3U) << piece;
    EXPECT_EQ(responses[0].body, two_updates + good_end);
    EXPECT_EQ(responses[1].body, good_end);
    EXPECT_EQ(responses[2].body, pool_reply);
  }
}

TEST(Connect, RefusesBrokenEnvelopes) {
  for (const std::string& body :
       {""s, pool_request, enveloped("{}").substr(0, 6), enveloped("{}", 1), enveloped("{}", 2),
        enveloped("{}") + enveloped("{}")}) {
    EXPECT_THAT(InMemory().ask(post_stream("Watch", body)).body,
                testing::AllOf(testing::StartsWith("\x02"), HasSubstr("invalid_argument")));
  }
}

TEST(Connect, RefusesInEachFormWhatAProxyAsksItTo) {
  const std::string field = "Foretick-Refusal: name a world\r\n";
  EXPECT_THAT(InMemory().ask(post("GetWorld", "{}", field)), is_error(400, "invalid_argument"));
  const Response response = InMemory().ask(post_stream("Watch", enveloped("{}"), field));
  EXPECT_EQ(response.status, 200);
  EXPECT_EQ(response.body,
            enveloped(R"({"error":{"code":"invalid_argument","message":"name a world"}})", 2));
}

TEST(Connect, UnpacksGzip) {
  const std::string packed = gzipped(pool_request);
  const std::string gzip = "Content-Encoding: gzip\r\n";
  EXPECT_EQ(InMemory().ask(post("GetWorld", packed, gzip)).body, pool_reply);
  EXPECT_EQ(InMemory().ask(post_stream("Watch", enveloped(packed, 1), "Connect-" + gzip)).body,
            two_updates + good_end);

  EXPECT_THAT(InMemory().ask(post("GetWorld", packed.substr(0, packed.size() - 1), gzip)),
              is_error(400, "invalid_argument"));
  EXPECT_THAT(InMemory().ask(post("GetWorld", packed, "Content-Encoding: br\r\n")),
              is_error(501, "unimplemented"));
}

TEST(Connect, LimitsAMessageHoweverItComes) {
  InMemory server;
  const std::string largest = pool_request + std::string((1 << 20) - pool_request.size(), ' ');
  EXPECT_EQ(server.ask(post("GetWorld", largest)).body, pool_reply);

  const std::string over = largest + ' ';
  const std::string chunked = "Transfer-Encoding: chunked\r\n";
  for (const std::string& request :
       {post_head("GetWorld", "application/json", "Content-Length: 1048577\r\n"),
        post_head("GetWorld", "application/json", chunked) + chunk(over),
        post("GetWorld", gzipped(over), "Content-Encoding: gzip\r\n")}) {
    EXPECT_THAT(server.ask(request), is_error(429, "resource_exhausted"));
  }
  EXPECT_THAT(server.ask(post_stream("Watch", enveloped(over).substr(0, 5))).body,
              HasSubstr("resource_exhausted"));
}

TEST(Codec, LimitsThePartsOfASmallMessage) {
  const auto names_in = [](Codec codec, const std::string& bytes) {
    v1::GetEntitiesRequest request;
    decode(codec, bytes, {4 << 20}, request);
    return request.names_size();
  };
  const auto is_too_many = testing::ThrowsMessage<CallError>(HasSubstr("1000000 parts"));
  const std::string names = repeated("\x1a\0"s, 1'000'000);
  EXPECT_EQ(names_in(Codec::proto, names), 1'000'000);
  EXPECT_THAT([&] { names_in(Codec::proto, names + "\x1a\0"s); }, is_too_many);
  EXPECT_THAT([&] { names_in(Codec::json, repeated("[{},", 500'001)); }, is_too_many);

  // A plan of a million empty commands.
  v1::WhatIfRequest nested;
  const std::string plan = "\x12\x80\x89\x7a" + repeated("\x0a\0"s, 1'000'000);
  EXPECT_THAT([&] { decode(Codec::proto, plan, {4 << 20}, nested); }, is_too_many);
}

TEST(Connect, AnswersDamagedRequestsWithWholeResponses) {
  const std::string whole = post("GetWorld", gzipped(pool_request), "Content-Encoding: gzip\r\n") +
                            chunked_stream_head("SubmitStream") + chunk(enveloped("{}")) +
                            chunk("") + get(call_prefix + "GetWorld?message=%7B%7D");
  InMemory server;
  std::mt19937 random(1);
  for (int round = 0; round < 2000; ++round) {
    std::string input = whole;
    input.replace(random() % input.size(), random() % 3, random() % 3, static_cast<char>(random()));
    for (const Response& response : responses_in(server.exchange(input, 1 + random() % 200))) {
      ASSERT_NE(response.status, 500) << input;
    }
  }
}

}  // namespace
}  // namespace foretick::server::transport
