#include "load/connection.hpp"

#include <absl/synchronization/mutex.h>
#include <grpcpp/create_channel.h>

#include <stdexcept>

namespace foretick::bench {

std::shared_ptr<grpc::Channel> channel_to(const std::string& address) {
  absl::SetMutexDeadlockDetectionMode(absl::OnDeadlockCycle::kIgnore);  // As the server does.

  grpc::ChannelArguments arguments;
  arguments.SetInt(GRPC_ARG_USE_LOCAL_SUBCHANNEL_POOL, 1);  // Or channels would share a socket.
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  arguments.SetInt(GRPC_ARG_ENABLE_RETRIES, 0);
  return grpc::CreateCustomChannel("ipv4:" + address, grpc::InsecureChannelCredentials(),
                                   arguments);
}

std::string path_of(const std::string& method) { return "/foretick.v1.WorldService/" + method; }

Connection::Connection(const std::string& address) : stub_(channel_to(address)) {}

void Connection::call(const std::string& path, const Message& request, Message& reply) {
  grpc::ClientContext context;
  grpc::Status status;
  const auto reader = stub_.PrepareUnaryCall(&context, path, request, &replies_);
  reader->StartCall();
  reader->Finish(&reply, &status, nullptr);

  void* tag = nullptr;
  bool ended = false;
  replies_.Next(&tag, &ended);
  if (!status.ok()) {
    throw std::runtime_error(path + ": " + status.error_message());
  }
}

std::unique_ptr<Stream> Connection::stream(const std::string& method, grpc::ClientContext& context,
                                           grpc::CompletionQueue& queue) {
  return stub_.PrepareCall(&context, path_of(method), &queue);
}

}  // namespace foretick::bench
