#include "transport/grpc/grpc_server.hpp"

#include <absl/synchronization/mutex.h>
#include <google/protobuf/descriptor.h>
#include <grpc/health/v1/health.pb.h>
#include <grpcpp/ext/proto_server_reflection_plugin.h>
#include <grpcpp/health_check_service_interface.h>
#include <grpcpp/resource_quota.h>
#include <grpcpp/security/server_credentials.h>
#include <grpcpp/server.h>
#include <grpcpp/server_builder.h>
#include <grpcpp/support/server_interceptor.h>
#include <sys/stat.h>

#include <mutex>

#include "foretick/error.hpp"
#include "transport/grpc/grpc_calls.hpp"

namespace foretick::server::transport {
namespace {

// Reflection needs no token and each of its streams holds a thread, so they have their own limit.
constexpr int max_reflection_streams = 32;

// Beyond the limit on calls: for those that are refused, for health checks, and for reflection.
constexpr int spare_streams = 64 + max_reflection_streams;

// For all that has been received and not yet read. Near it, gRPC slows callers or drops them.
constexpr std::size_t least_buffer_bytes = std::size_t{1} << 30U;

class ReflectionLimit final : public grpc::experimental::ServerInterceptorFactoryInterface {
 public:
  grpc::experimental::Interceptor* CreateServerInterceptor(
      grpc::experimental::ServerRpcInfo* call) override {
    const bool reflects = std::string_view(call->method()).starts_with("/grpc.reflection.");
    return reflects ? new Slot(streams_, *call->server_context()) : nullptr;
  }

 private:
  class Slot final : public grpc::experimental::Interceptor {
   public:
    Slot(std::atomic<int>& streams, grpc::ServerContextBase& context)
        : streams_(streams), context_(context), is_surplus_(++streams > max_reflection_streams) {}
    ~Slot() override { --streams_; }

    void Intercept(grpc::experimental::InterceptorBatchMethods* batch) override {
      if (std::exchange(is_surplus_, false)) {
        context_.TryCancel();
      }
      batch->Proceed();
    }

   private:
    std::atomic<int>& streams_;
    grpc::ServerContextBase& context_;
    bool is_surplus_;
  };

  std::atomic<int> streams_ = 0;
};

std::shared_ptr<grpc::ServerCredentials> credentials_for(const TlsContext* tls) {
  if (tls == nullptr) {
    return grpc::InsecureServerCredentials();
  }
  grpc::SslServerCredentialsOptions options;
  options.pem_key_cert_pairs.push_back({tls->key(), tls->certificate()});
  return grpc::SslServerCredentials(options);
}

void set_limits(grpc::ServerBuilder& builder, const TransportLimits& limits) {
  const auto set = [&](const char* name, auto value) {
    builder.AddChannelArgument(name, static_cast<int>(value));
  };
  set(GRPC_ARG_SERVER_HANDSHAKE_TIMEOUT_MS, limits.request_timeout.count());
  set(GRPC_ARG_MAX_CONNECTION_IDLE_MS, limits.idle_timeout.count());
  set(GRPC_ARG_MAX_CONCURRENT_STREAMS, limits.max_calls + spare_streams);

  // By default a client that pings more than once in five minutes is thrown out.
  set(GRPC_ARG_HTTP2_MIN_RECV_PING_INTERVAL_WITHOUT_DATA_MS, 5000);
  set(GRPC_ARG_KEEPALIVE_PERMIT_WITHOUT_CALLS, 1);

  builder.SetMaxReceiveMessageSize(static_cast<int>(limits.max_message_bytes()));
  builder.SetResourceQuota(
      grpc::ResourceQuota()
          .SetMaxThreads(spare_streams)
          .Resize(std::max(least_buffer_bytes, 16 * limits.max_message_bytes())));

  // gRPC unpacks a whole message before it looks at the size, even for a health check.
  builder.SetCompressionAlgorithmSupportStatus(GRPC_COMPRESS_GZIP, false);
  builder.SetCompressionAlgorithmSupportStatus(GRPC_COMPRESS_DEFLATE, false);

  std::vector<std::unique_ptr<grpc::experimental::ServerInterceptorFactoryInterface>> interceptors;
  interceptors.push_back(std::make_unique<ReflectionLimit>());
  builder.experimental().SetInterceptorCreators(std::move(interceptors));
}

}  // namespace

// The sockets that gRPC was given and has not closed. It tells nobody when it closes one, but the
// descriptor then no longer leads to the same inode.
class HandedSockets {
 public:
  bool has_room_within(std::size_t limit) {
    const std::lock_guard lock(mutex_);
    return inodes_.size() < limit || count_locked() < limit;
  }

  void add(int descriptor) {
    const std::lock_guard lock(mutex_);
    inodes_[descriptor] = inode_of(descriptor);
  }

  std::size_t count() {
    const std::lock_guard lock(mutex_);
    return count_locked();
  }

 private:
  static ino_t inode_of(int descriptor) {
    struct stat facts {};
    return fstat(descriptor, &facts) == 0 && S_ISSOCK(facts.st_mode) ? facts.st_ino : 0;
  }

  std::size_t count_locked() {
    std::erase_if(inodes_, [](const auto& entry) { return inode_of(entry.first) != entry.second; });
    return inodes_.size();
  }

  std::mutex mutex_;
  std::map<int, ino_t> inodes_;
};

// gRPC can neither limit its connections nor say why it could not listen, so we accept for it.
struct GrpcServer::Parts {
  Gateway& gateway;
  std::optional<GrpcCalls> calls{};
  std::unique_ptr<grpc::experimental::ExternalConnectionAcceptor> entrance{};
  std::unique_ptr<grpc::Server> server{};
  HandedSockets sockets{};
};

GrpcServer::GrpcServer(Gateway& gateway, const TlsContext* tls) : parts_(new Parts{gateway}) {
  // gRPC serves health checks without these messages, but reflection describes only what is linked.
  grpc::health::v1::HealthCheckRequest::descriptor();

  // Debian builds gRPC's mutexes to look for deadlocks, under one lock for the whole process.
  absl::SetMutexDeadlockDetectionMode(absl::OnDeadlockCycle::kIgnore);
  grpc::EnableDefaultHealthCheckService(true);
  grpc::reflection::InitProtoReflectionServerBuilderPlugin();

  grpc::ServerBuilder builder;
  set_limits(builder, gateway.limits());
  parts_->calls.emplace(gateway, builder);
  parts_->entrance = builder.experimental().AddExternalConnectionAcceptor(
      grpc::ServerBuilder::experimental_type::ExternalConnectionType::FROM_FD,
      credentials_for(tls));
  parts_->server = builder.BuildAndStart();
  if (!parts_->server) {
    throw Error(ErrorCode::io_failure, "", "gRPC could not start");
  }
  parts_->server->GetHealthCheckService()->SetServingStatus(service_descriptor().full_name(), true);
  set_serving(gateway.readiness().code == Code::ok);
  parts_->calls->start();
}

void GrpcServer::take(Arrival& arrival) {
  if (!parts_->sockets.has_room_within(parts_->gateway.limits().max_connections)) {
    return parts_->gateway.note(Refusal::connections, arrival.peer(),
                                "the gRPC port is at its limit of connections");
  }
  grpc::experimental::ExternalConnectionAcceptor::NewConnectionParameters connection;
  connection.fd = arrival.take_descriptor();
  parts_->sockets.add(connection.fd);
  parts_->entrance->HandleNewConnection(&connection);
}

GrpcServer::~GrpcServer() {
  begin_stop();
  finish_stop(Clock::now());
}

void GrpcServer::set_serving(bool is_serving) {
  parts_->server->GetHealthCheckService()->SetServingStatus(is_serving);
}

void GrpcServer::begin_stop() { parts_->server->GetHealthCheckService()->Shutdown(); }

void GrpcServer::finish_stop(Instant deadline) {
  parts_->server->Shutdown(std::chrono::system_clock::now() + (deadline - Clock::now()));
  parts_->calls->stop();
}

std::size_t GrpcServer::connections() const { return parts_->sockets.count(); }

}  // namespace foretick::server::transport
