#include "transport/grpc/grpc_calls.hpp"

#include <google/protobuf/descriptor.h>
#include <grpcpp/impl/service_type.h>
#include <grpcpp/server_builder.h>

#include <condition_variable>
#include <list>
#include <thread>

#include "transport/grpc/grpc_carrier.hpp"

namespace foretick::server::transport {

class GrpcCalls::Service final : public grpc::Service {
 public:
  Service(Gateway& gateway, grpc::ServerBuilder& builder)
      : gateway_(gateway), queue_(builder.AddCompletionQueue()) {
    // On the wire every call is a stream each way. Taking all so lets the token be checked before a
    // message is read, and needs no generated code.
    const google::protobuf::ServiceDescriptor& service = service_descriptor();
    for (int index = 0; index < service.method_count(); ++index) {
      paths_.push_back('/' + service.full_name() + '/' + service.method(index)->name());
      AddMethod(new grpc::internal::RpcServiceMethod(
          paths_.back().c_str(), grpc::internal::RpcMethod::BIDI_STREAMING, nullptr));
      MarkMethodRaw(index);
    }
    builder.RegisterService(this);
  }

  void start() {
    for (int index = 0; index < service_descriptor().method_count(); ++index) {
      await_call(index);
    }
    thread_ = std::thread([this] { GrpcCarrier::dispatch(*queue_); });
  }

  // No operation may start on a queue that has been shut down, so the carriers end first.
  void stop() {
    std::unique_lock lock(mutex_);
    carrier_ended_.wait(lock, [this] { return carriers_ == 0; });
    lock.unlock();
    if (thread_.joinable()) {
      queue_->Shutdown();
      thread_.join();
    }
  }

 private:
  void await_call(int index) {
    const auto carrier = new_carrier(*service_descriptor().method(index));
    void* const tag = carrier->await_start([this, index] { await_call(index); });
    RequestAsyncBidiStreaming(index, &carrier->context(), &carrier->stream(), queue_.get(),
                              queue_.get(), tag);
  }

  std::shared_ptr<GrpcCarrier> new_carrier(const google::protobuf::MethodDescriptor& method) {
    std::unique_lock lock(mutex_);
    ++carriers_;
    lock.unlock();
    return {new GrpcCarrier(gateway_, method), [this](const GrpcCarrier* ended) {
              delete ended;
              const std::scoped_lock held(mutex_);
              --carriers_;
              carrier_ended_.notify_one();
            }};
  }

  Gateway& gateway_;
  std::list<std::string> paths_;  // gRPC keeps pointers to them.
  std::unique_ptr<grpc::ServerCompletionQueue> queue_;
  std::thread thread_;

  std::mutex mutex_;
  std::condition_variable carrier_ended_;
  std::size_t carriers_ = 0;
};

GrpcCalls::GrpcCalls(Gateway& gateway, grpc::ServerBuilder& builder)
    : service_(std::make_unique<Service>(gateway, builder)) {}

GrpcCalls::~GrpcCalls() = default;

void GrpcCalls::start() { service_->start(); }

void GrpcCalls::stop() { service_->stop(); }

}  // namespace foretick::server::transport
