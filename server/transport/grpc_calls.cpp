#include "transport/grpc_calls.hpp"

#include <google/protobuf/descriptor.h>
#include <grpcpp/impl/service_type.h>
#include <grpcpp/server_context.h>
#include <grpcpp/support/byte_buffer.h>
#include <grpcpp/support/method_handler.h>
#include <grpcpp/support/sync_stream.h>

#include <list>

#include "transport/codec.hpp"
#include "transport/watchdog.hpp"

namespace foretick::server::transport {
namespace {

// On the wire every call is a stream each way. Taking all so lets the token be checked before a
// message is read, and needs no generated code.
using GrpcStream = grpc::ServerReaderWriter<grpc::ByteBuffer, grpc::ByteBuffer>;

// A reply this small fits any client's window, so it can leave together with the status.
constexpr std::size_t small_reply_bytes = 16384;

Instant deadline_of(const grpc::ServerContext& context) {
  const auto left = context.deadline() - std::chrono::system_clock::now();
  return left > std::chrono::years(1) ? never : Clock::now() + left;
}

std::string_view metadata_of(const grpc::ServerContext& context, const char* name) {
  const auto found = context.client_metadata().find(name);
  return found == context.client_metadata().end()
             ? std::string_view()
             : std::string_view(found->second.data(), found->second.size());
}

// Owns the bytes, without a copy.
grpc::ByteBuffer buffer_of(std::string bytes) {
  auto* const owned = new std::string(std::move(bytes));
  const grpc::Slice slice(
      owned->data(), owned->size(), [](void* text) { delete static_cast<std::string*>(text); },
      owned);
  return {&slice, 1};
}

class GrpcExchange final : public BlockingExchange {
 public:
  GrpcExchange(Gateway& gateway, Watchdog& watchdog,
               const google::protobuf::MethodDescriptor& method, grpc::ServerContext& context,
               GrpcStream& stream)
      : gateway_(gateway),
        watchdog_(watchdog),
        method_(method),
        context_(context),
        stream_(stream),
        interruption_(deadline_of(context)) {}

  bool receive(google::protobuf::Message& request) override {
    if (std::exchange(has_read_, true) && !method_.client_streaming()) {
      return false;
    }

    grpc::ByteBuffer buffer;
    const auto receive = [&] { return stream_.Read(&buffer); };
    if (!(method_.client_streaming() ? receive() : within_idle_timeout(receive))) {
      if (interruption() != Code::ok || context_.IsCancelled()) {
        interruption_.note_gone();
        throw CallError(interruption(), "the call ended while its request was awaited");
      }
      return false;
    }

    grpc::Slice whole;
    if (!buffer.TrySingleSlice(&whole).ok() && !buffer.DumpToSingleSlice(&whole).ok()) {
      throw CallError(Code::invalid_argument, "the request cannot be read");
    }
    buffer.Clear();
    decode(Codec::proto, {reinterpret_cast<const char*>(whole.begin()), whole.size()},
           gateway_.limits().max_message_bytes(), request);
    return true;
  }

  bool send(const google::protobuf::Message& reply) override {
    const grpc::ByteBuffer buffer = buffer_of(encode(Codec::proto, reply));
    grpc::WriteOptions options;
    if (!method_.server_streaming() && buffer.Length() <= small_reply_bytes) {
      options.set_last_message();
    }

    const bool sent = within_idle_timeout([&] { return stream_.Write(buffer, options); });
    if (!sent) {
      interruption_.note_gone();
    }
    return sent;
  }

  Code interruption() override {
    return interruption_.check([this] { return context_.IsCancelled(); });
  }

 private:
  template <class Operation>
  bool within_idle_timeout(const Operation& operation) {
    const Watchdog::Watch watch(watchdog_, Clock::now() + gateway_.limits().idle_timeout, [this] {
      gateway_.note(Refusal::slow, context_.peer(), "the caller was too slow");
      interruption_.note_gone();
      context_.TryCancel();
    });
    return operation();
  }

  Gateway& gateway_;
  Watchdog& watchdog_;
  const google::protobuf::MethodDescriptor& method_;
  grpc::ServerContext& context_;
  GrpcStream& stream_;
  Interruption interruption_;
  bool has_read_ = false;
};

class GrpcService final : public grpc::Service {
 public:
  explicit GrpcService(Gateway& gateway)
      : gateway_(gateway), watchdog_(Clock::duration(gateway.limits().idle_timeout) / 4) {
    for (int index = 0; index < service_descriptor().method_count(); ++index) {
      add(*service_descriptor().method(index));
    }
  }

 private:
  void add(const google::protobuf::MethodDescriptor& method) {
    using Handler =
        grpc::internal::BidiStreamingHandler<GrpcService, grpc::ByteBuffer, grpc::ByteBuffer>;
    const auto run = [&method](GrpcService* self, grpc::ServerContext* context,
                               GrpcStream* stream) {
      const Status status = self->call(method, *context, *stream);
      return grpc::Status(static_cast<grpc::StatusCode>(status.code), status.message);
    };

    paths_.push_back('/' + method.service()->full_name() + '/' + method.name());
    AddMethod(new grpc::internal::RpcServiceMethod(
        paths_.back().c_str(), grpc::internal::RpcMethod::BIDI_STREAMING, new Handler(run, this)));
  }

  Status call(const google::protobuf::MethodDescriptor& method, grpc::ServerContext& context,
              GrpcStream& stream) {
    const std::string peer = context.peer();

    // Over TLS a browser can reach this port too.
    const std::string_view origin = metadata_of(context, "origin");
    if (gateway_.access().check_origin(origin, "").code != Code::ok) {
      Status status{Code::permission_denied, "web pages may not call this port"};
      gateway_.note(Refusal::origin, peer, status.message);
      return status;
    }

    GrpcExchange exchange(gateway_, watchdog_, method, context, stream);
    return gateway_.call({Protocol::grpc, peer, metadata_of(context, "authorization")}, method,
                         exchange);
  }

  Gateway& gateway_;
  Watchdog watchdog_;
  std::list<std::string> paths_;  // gRPC keeps pointers to them.
};

}  // namespace

std::unique_ptr<grpc::Service> make_grpc_service(Gateway& gateway) {
  return std::make_unique<GrpcService>(gateway);
}

}  // namespace foretick::server::transport
