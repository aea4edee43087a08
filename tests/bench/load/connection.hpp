#pragma once

#include <grpcpp/generic/generic_stub.h>
#include <grpcpp/impl/codegen/proto_utils.h>

#include <functional>
#include <memory>
#include <string>

namespace foretick::bench {

using Message = google::protobuf::MessageLite;
using Stream = grpc::ClientAsyncReaderWriter<Message, Message>;

/// What a completion queue's tags point to. It is told whether the operation succeeded.
using Completion = std::function<void(bool)>;

/// The path of a call of `foretick.v1.WorldService`.
[[nodiscard]] std::string path_of(const std::string& method);

/// Each has a socket of its own.
[[nodiscard]] std::shared_ptr<grpc::Channel> channel_to(const std::string& address);

/// One socket to a server.
class Connection {
 public:
  explicit Connection(const std::string& address);

  /// Waits for the reply, and throws if the call fails.
  void call(const std::string& path, const Message& request, Message& reply);

  /// The call is named by its reply.
  template <class Reply>
  Reply ask(const Message& request) {
    const std::string& name = Reply::descriptor()->name();
    Reply reply;
    call(path_of(name.substr(0, name.rfind("Response"))), request, reply);
    return reply;
  }

  /// The stream is yet to be started.
  [[nodiscard]] std::unique_ptr<Stream> stream(const std::string& method,
                                               grpc::ClientContext& context,
                                               grpc::CompletionQueue& queue);

 private:
  grpc::TemplatedGenericStub<Message, Message> stub_;
  grpc::CompletionQueue replies_;
};

}  // namespace foretick::bench
