#include <grpcpp/channel.h>
#include <grpcpp/client_context.h>
#include <grpcpp/create_channel.h>
#include <grpcpp/impl/rpc_method.h>
#include <grpcpp/support/sync_stream.h>

#include "live_server.hpp"

namespace foretick::server::transport {
namespace {

using namespace std::chrono_literals;
using namespace std::string_literals;
using GrpcChannel = std::shared_ptr<grpc::Channel>;
using testing::HasSubstr;

const std::string health_check = "/grpc.health.v1.Health/Check";
const std::string reflection = "/grpc.reflection.v1alpha.ServerReflection/ServerReflectionInfo";

// Each has a connection of its own, and goes through no proxy.
GrpcChannel channel_to(const LiveServer& live, const std::string& trusted_certificate = "",
                       grpc::ChannelArguments arguments = {}) {
  arguments.SetInt(GRPC_ARG_USE_LOCAL_SUBCHANNEL_POOL, 1);
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  arguments.SetSslTargetNameOverride("localhost");
  return grpc::CreateCustomChannel("ipv4:" + live.grpc().text(),
                                   trusted_certificate.empty()
                                       ? grpc::InsecureChannelCredentials()
                                       : grpc::SslCredentials({trusted_certificate, "", ""}),
                                   arguments);
}

// A message whose first field is this short text.
std::string naming(const std::string& text) {
  return "\x0a"s + static_cast<char>(text.size()) + text;
}

class GrpcCall {
 public:
  grpc::ClientContext context;

  GrpcCall(const GrpcChannel& channel, const std::string& name,
           const std::map<std::string, std::string>& metadata = {}, Clock::duration time = 60s)
      : path_(name.starts_with('/') ? name : call_prefix + name) {
    context.set_deadline(std::chrono::system_clock::now() + time);
    for (const auto& [key, value] : metadata) {
      context.AddMetadata(key, value);
    }
    stream_.reset(grpc::internal::ClientReaderWriterFactory<Bytes, Bytes>::Create(
        channel.get(), {path_.c_str(), grpc::internal::RpcMethod::BIDI_STREAMING}, &context));
  }

  GrpcCall& send(const std::string& message) {
    const grpc::Slice slice(message);
    stream_->Write(Bytes(&slice, 1));
    return *this;
  }

  std::optional<std::string> receive() {
    Bytes bytes;
    grpc::Slice slice;
    if (!stream_->Read(&bytes) || !bytes.DumpToSingleSlice(&slice).ok()) {
      return std::nullopt;
    }
    return std::string(slice.begin(), slice.end());
  }

  grpc::Status finish() {
    stream_->WritesDone();
    while (receive()) {
    }
    return stream_->Finish();
  }

  grpc::StatusCode code() { return finish().error_code(); }

 private:
  using Bytes = grpc::ByteBuffer;

  std::string path_;
  std::unique_ptr<grpc::ClientReaderWriter<Bytes, Bytes>> stream_;
};

TEST(Grpc, CarriesEachKindOfCall) {
  const LiveServer live;
  const GrpcChannel channel = channel_to(live);

  GrpcCall unary(channel, "GetWorld");
  EXPECT_EQ(unary.send(naming("w")).receive(), "\x12\x01w\x28\x07");
  EXPECT_EQ(unary.code(), grpc::OK);

  GrpcCall watch(channel, "Watch");
  EXPECT_EQ(watch.send(naming("fail")).receive(), "\x08\x01");
  EXPECT_EQ(watch.receive(), "\x08\x02");
  EXPECT_EQ(watch.code(), grpc::NOT_FOUND);

  GrpcCall batches(channel, "SubmitStream");
  EXPECT_EQ(batches.send("\x12\0"s).receive(), "\x10\x01");
  EXPECT_EQ(batches.send("\x12\0\x12\0"s).receive(), "\x10\x02");
  EXPECT_EQ(batches.code(), grpc::OK);

  EXPECT_EQ(GrpcCall(channel, "Nothing").code(), grpc::UNIMPLEMENTED);
  EXPECT_EQ(GrpcCall(channel, "GetWorld").send("\x0a\x05w").code(), grpc::INVALID_ARGUMENT);
}

TEST(Grpc, ShortensAMessageThatItsClientWouldDrop) {
  const LiveServer live;
  v1::GetWorldRequest request;
  request.set_world("fail 5 " + std::string(20'000, '%'));
  const grpc::Status status =
      GrpcCall(channel_to(live), "GetWorld").send(request.SerializeAsString()).finish();
  EXPECT_EQ(status.error_code(), grpc::NOT_FOUND);
  EXPECT_THAT(status.error_message(), testing::EndsWith("%%%..."));
}

TEST(Grpc, NeedsTheTokenExceptForHealthAndReflection) {
  const LiveServer live({}, {.token = "secret"});
  const GrpcChannel channel = channel_to(live);
  const auto code_with = [&](const std::map<std::string, std::string>& metadata) {
    return GrpcCall(channel, "GetWorld", metadata).send("").code();
  };
  EXPECT_EQ(code_with({}), grpc::UNAUTHENTICATED);
  EXPECT_EQ(code_with({{"authorization", "Bearer secre"}}), grpc::UNAUTHENTICATED);
  EXPECT_EQ(code_with({{"authorization", "Bearer secret"}, {"origin", "https://other.example"}}),
            grpc::PERMISSION_DENIED);
  EXPECT_EQ(live.service.begun, 0);
  EXPECT_EQ(code_with({{"authorization", "Bearer secret"}}), grpc::OK);

  const std::string serving = "\x08\x01";
  EXPECT_EQ(GrpcCall(channel, health_check).send("").receive(), serving);
  EXPECT_EQ(GrpcCall(channel, health_check).send(naming("foretick.v1.WorldService")).receive(),
            serving);
  const std::string list_services = "\x3a\x01*";
  EXPECT_THAT(GrpcCall(channel, reflection).send(list_services).receive().value(),
              HasSubstr("foretick.v1.WorldService"));
}

TEST(Grpc, LimitsReflectionSoThatItCannotTakeEveryThread) {
  const LiveServer live;
  const GrpcChannel channel = channel_to(live);
  std::list<GrpcCall> calls;
  for (int count = 0; count < 32; ++count) {
    ASSERT_TRUE(calls.emplace_back(channel, reflection).send("\x3a\x01*").receive());
  }
  EXPECT_EQ(GrpcCall(channel, reflection).send("\x3a\x01*").code(), grpc::CANCELLED);
  EXPECT_EQ(GrpcCall(channel, "GetWorld").send("").code(), grpc::OK);
}

TEST(Grpc, InterruptsACallThatIsCancelledOrOutOfTime) {
  LiveServer live;
  const GrpcChannel channel = channel_to(live);
  GrpcCall cancelled(channel, "GetWorld");
  cancelled.send(naming("wait"));
  ASSERT_TRUE(live.has_begun(1));
  cancelled.context.TryCancel();
  EXPECT_EQ(live.end_of(1), Code::canceled);

  // The client's own timer may cancel the call just before the server's runs out.
  EXPECT_EQ(GrpcCall(channel, "GetWorld", {}, 100ms).send(naming("wait")).code(),
            grpc::DEADLINE_EXCEEDED);
  EXPECT_TRUE(eventually([&] { return live.service.ended == live.service.begun; }));
  EXPECT_THAT(live.service.last_code.load(),
              testing::AnyOf(Code::deadline_exceeded, Code::canceled));
}

TEST(Grpc, LimitsMessages) {
  const LiveServer live({.max_message_mib = 5});
  const GrpcChannel channel = channel_to(live);
  const auto code_for = [&](std::size_t size) {
    v1::SubmitRequest request;
    request.set_world(std::string(size, 'w'));
    return GrpcCall(channel, "Submit").send(request.SerializeAsString()).code();
  };
  EXPECT_EQ(code_for((5 << 20) - 5), grpc::OK);
  EXPECT_EQ(code_for((5 << 20) - 4), grpc::RESOURCE_EXHAUSTED);
}

TEST(Grpc, RefusesCompressedRequests) {
  const LiveServer live;
  grpc::ChannelArguments gzip;
  gzip.SetCompressionAlgorithm(GRPC_COMPRESS_GZIP);
  for (const std::string& call : {"GetWorld"s, health_check}) {
    EXPECT_EQ(GrpcCall(channel_to(live, "", gzip), call).send(naming(std::string(100, 'w'))).code(),
              grpc::UNIMPLEMENTED);
  }
}

TEST(Grpc, LimitsConnections) {
  const LiveServer live({.max_connections = 1});
  const auto code_on = [](const GrpcChannel& channel) {
    return GrpcCall(channel, "GetWorld").send("").code();
  };
  {
    const GrpcChannel first = channel_to(live);
    EXPECT_EQ(code_on(first), grpc::OK);
    EXPECT_EQ(code_on(channel_to(live)), grpc::UNAVAILABLE);
  }
  EXPECT_TRUE(eventually([&] { return code_on(channel_to(live)) == grpc::OK; }));
}

TEST(Grpc, DropsACallerThatSendsOrTakesNothing) {
  LiveServer live({.idle_timeout = 200ms});
  const GrpcChannel channel = channel_to(live);
  const GrpcCall silent(channel, "GetWorld", {}, 1h);
  EXPECT_EQ(live.end_of(1), Code::canceled);

  GrpcCall stalled(channel, "Watch", {}, 1h);
  stalled.send(naming("flood"));
  EXPECT_EQ(live.end_of(2), Code::canceled);
}

TEST(Grpc, EndsBlockedCallsWhenTheServerStops) {
  LiveServer live({.idle_timeout = 1h});
  const GrpcChannel channel = channel_to(live);
  GrpcCall reading(channel, "SubmitStream", {}, 1h);
  GrpcCall writing(channel, "Watch", {}, 1h);
  writing.send(naming("flood"));
  ASSERT_TRUE(live.has_begun(2));

  live.server.close();
  EXPECT_EQ(GrpcCall(channel, health_check).send("").receive(), "\x08\x02");
  EXPECT_EQ(GrpcCall(channel, "GetWorld").send("").code(), grpc::UNAVAILABLE);
  live.server.stop();
  EXPECT_EQ(live.service.ended, 2);
  EXPECT_EQ(reading.code(), grpc::UNAVAILABLE);
}

TEST(Grpc, SpeaksOnlyTlsWhenItHasACertificate) {
  const test::ScratchFolder folder;
  const LiveServer live({}, {}, make_certificate(folder, "own"));
  EXPECT_EQ(GrpcCall(channel_to(live, folder.read("own.crt")), "GetWorld").send("").code(),
            grpc::OK);
  EXPECT_EQ(GrpcCall(channel_to(live), "GetWorld").send("").code(), grpc::UNAVAILABLE);
}

}  // namespace
}  // namespace foretick::server::transport
