#include "transport/grpc/grpc_carrier.hpp"

#include <google/protobuf/descriptor.h>
#include <grpc/grpc.h>

#include <utility>

#include "transport/codec.hpp"

namespace foretick::server::transport {
namespace {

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

// Shares the bytes, without a copy. gRPC only reads them.
grpc::ByteBuffer buffer_of(Bytes bytes) {
  auto* const held = new Bytes(std::move(bytes));
  const grpc::Slice slice(
      const_cast<char*>((*held)->data()), (*held)->size(),
      [](void* kept) { delete static_cast<Bytes*>(kept); }, held);
  return {&slice, 1};
}

void decode_buffer(grpc::ByteBuffer& buffer, SizeLimit limit, google::protobuf::Message& message) {
  grpc::Slice whole;
  if (!buffer.TrySingleSlice(&whole).ok() && !buffer.DumpToSingleSlice(&whole).ok()) {
    throw CallError(Code::invalid_argument, "the request cannot be read");
  }
  buffer.Clear();
  decode(Codec::proto, {reinterpret_cast<const char*>(whole.begin()), whole.size()}, limit,
         message);
}

}  // namespace

void GrpcCarrier::dispatch(grpc::CompletionQueue& queue) {
  void* tag = nullptr;
  for (bool succeeded = false; queue.Next(&tag, &succeeded);) {
    Operation& operation = *static_cast<Operation*>(tag);
    const std::shared_ptr<GrpcCarrier> owner = std::move(operation.owner);
    (*owner.*operation.conclude)(succeeded);
  }
}

GrpcCarrier::GrpcCarrier(Gateway& gateway, const google::protobuf::MethodDescriptor& method)
    : gateway_(gateway), method_(method) {}

void* GrpcCarrier::begin(Operation& operation) {
  operation.owner = shared_from_this();
  return &operation;
}

void* GrpcCarrier::await_start(std::function<void()> on_start) {
  on_start_ = std::move(on_start);
  context_.AsyncNotifyWhenDone(begin(done_));
  return begin(start_);
}

void GrpcCarrier::note_start(bool has_come) {
  if (!has_come) {
    done_.owner.reset();  // gRPC tells only of the end of a call that came.
    return;
  }
  on_start_();
  patience_.emplace(gateway_.loop(), [weak = weak_from_this()] {
    if (const auto self = weak.lock()) {
      self->give_up();
    }
  });

  // Over TLS a browser can reach this port too.
  if (gateway_.access().check_origin(metadata_of(context_, "origin"), "").code != Code::ok) {
    const Status status{Code::permission_denied, "web pages may not call this port"};
    gateway_.note(Refusal::origin, context_.peer(), status.message);
    return finish(status, nullptr);
  }

  const Caller caller{Protocol::grpc, context_.peer(), Codec::proto, deadline_of(context_)};
  call_ = std::make_shared<OpenCall>(gateway_, caller, method_);
  call_->start(shared_from_this(), metadata_of(context_, "authorization"));
}

void GrpcCarrier::receive() {
  if (!method_.client_streaming()) {
    patience_->set(Clock::now() + gateway_.limits().idle_timeout);
  }
  stream_.Read(&request_, begin(read_));
}

void GrpcCarrier::note_read(bool has_come) {
  if (!method_.client_streaming()) {
    patience_->set(never);
  }
  if (!has_come) {
    const bool has_failed = grpc_call_failed_before_recv_message(context_.c_call()) != 0;
    return has_failed ? call_->cancel() : call_->end_requests();
  }

  const auto buffer = std::make_shared<grpc::ByteBuffer>();
  buffer->Swap(&request_);
  call_->deliver({buffer->Length(), [buffer](SizeLimit limit, google::protobuf::Message& message) {
                    decode_buffer(*buffer, limit, message);
                  }});
}

void GrpcCarrier::send(Bytes reply) {
  const std::scoped_lock lock(mutex_);
  replies_.push_back(std::move(reply));
  write_next();
}

void GrpcCarrier::finish(Status status, Bytes reply) {
  const std::scoped_lock lock(mutex_);
  status_ = std::move(status);
  unary_reply_ = std::move(reply);
  write_next();
}

void GrpcCarrier::write_next() {
  if (is_writing_ || (replies_.empty() && !status_)) {
    return;
  }
  is_writing_ = true;
  patience_->set(Clock::now() + gateway_.limits().idle_timeout);
  if (!replies_.empty()) {
    stream_.Write(buffer_of(std::move(replies_.front())), begin(write_));
    return replies_.pop_front();
  }

  const grpc::Status status(static_cast<grpc::StatusCode>(status_->code), status_->message);
  if (unary_reply_) {
    stream_.WriteAndFinish(buffer_of(std::move(unary_reply_)), {}, status, begin(finish_));
  } else {
    stream_.Finish(status, begin(finish_));
  }
}

void GrpcCarrier::note_written(bool has_left) {
  {
    const std::scoped_lock lock(mutex_);
    is_writing_ = false;
    patience_->set(never);
    write_next();
  }
  return has_left ? call_->note_sent() : call_->cancel();
}

void GrpcCarrier::note_finished(bool /*has_left*/) { patience_->set(never); }

void GrpcCarrier::note_done(bool /*succeeded*/) {
  if (call_ && context_.IsCancelled()) {
    call_->cancel();
  }
}

void GrpcCarrier::give_up() {
  gateway_.note(Refusal::slow, context_.peer(), "the caller was too slow");
  context_.TryCancel();
}

}  // namespace foretick::server::transport
