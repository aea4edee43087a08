#pragma once

#include <grpcpp/server_context.h>
#include <grpcpp/support/async_stream.h>
#include <grpcpp/support/byte_buffer.h>

#include <deque>
#include <mutex>
#include <optional>

#include "transport/open_call.hpp"

namespace foretick::server::transport {

/// One gRPC call, from before it comes. Each operation that is under way keeps it alive.
class GrpcCarrier final : public Carrier, public std::enable_shared_from_this<GrpcCarrier> {
 public:
  using Stream = grpc::ServerAsyncReaderWriter<grpc::ByteBuffer, grpc::ByteBuffer>;

  /// Hands a queue's events to their carriers, until it is shut down.
  static void dispatch(grpc::CompletionQueue& queue);

  GrpcCarrier(Gateway& gateway, const google::protobuf::MethodDescriptor& method);

  /// Gives the tag with which to ask for a call. `on_start` is called if one comes.
  [[nodiscard]] void* await_start(std::function<void()> on_start);
  [[nodiscard]] grpc::ServerContext& context() { return context_; }
  [[nodiscard]] Stream& stream() { return stream_; }

  void receive() override;
  void send(Bytes reply) override;
  void finish(Status status, Bytes reply) override;

 private:
  struct Operation {
    void (GrpcCarrier::*conclude)(bool succeeded);
    std::shared_ptr<GrpcCarrier> owner{};  ///< While it is under way.
  };

  [[nodiscard]] void* begin(Operation& operation);
  void note_start(bool has_come);
  void note_read(bool has_come);
  void note_written(bool has_left);
  void note_finished(bool has_left);
  void note_done(bool succeeded);
  void give_up();
  void write_next();  // Needs the lock.

  Gateway& gateway_;
  const google::protobuf::MethodDescriptor& method_;
  grpc::ServerContext context_;
  Stream stream_{&context_};
  std::function<void()> on_start_;
  std::shared_ptr<OpenCall> call_;
  std::optional<Alarm> patience_;  // For the one request of a call, and for each write.
  grpc::ByteBuffer request_;

  Operation start_{&GrpcCarrier::note_start};
  Operation read_{&GrpcCarrier::note_read};
  Operation write_{&GrpcCarrier::note_written};
  Operation finish_{&GrpcCarrier::note_finished};
  Operation done_{&GrpcCarrier::note_done};

  std::mutex mutex_;
  bool is_writing_ = false;
  std::deque<Bytes> replies_;
  std::optional<Status> status_;
  Bytes unary_reply_;
};

}  // namespace foretick::server::transport
