#include "transport/open_call.hpp"

#include <google/protobuf/descriptor.h>

#include <utility>

#include "transport/codec.hpp"

namespace foretick::server::transport {
namespace {

/// A stream is received this many requests ahead, but none after one of over so many bytes.
constexpr std::size_t most_requests_ahead = 64;
constexpr std::size_t largest_request_to_receive_past = std::size_t{64} << 10U;

/// So much leaves at once for any caller. More may wait, and its call counts until it has left.
constexpr std::size_t small_reply_bytes = 16384;

/// A handler has this long after its deadline to answer for itself.
constexpr std::chrono::milliseconds longest_overrun(250);

}  // namespace

OpenCall::OpenCall(Gateway& gateway, Caller caller,
                   const google::protobuf::MethodDescriptor& method)
    : gateway_(gateway), caller_(std::move(caller)), method_(method) {}

void OpenCall::start(std::shared_ptr<Carrier> carrier, std::string_view authorization) {
  const auto for_later = [weak = weak_from_this()](void (OpenCall::*action)()) {
    return [weak, action] {
      if (const auto self = weak.lock()) {
        (*self.*action)();
      }
    };
  };
  {
    const std::scoped_lock lock(mutex_);
    carrier_ = std::move(carrier);
    alarm_.emplace(gateway_.loop(), for_later(&OpenCall::ring));
  }

  try {
    const Credentials credentials = gateway_.identify(authorization);
    size_limit_ = gateway_.size_limit(credentials);
    place_ = gateway_.admit(for_later(&OpenCall::cancel));
    handler_ = gateway_.service().open(method_, credentials, *this);
    admission_ = handler_->take_admission();
  } catch (const std::exception&) {
    return finish(status_of_current_exception());
  }
  rest(never);
}

void OpenCall::deliver(Request request) {
  const std::scoped_lock lock(mutex_);
  if (!carrier_) {
    return;
  }
  requests_.push_back(std::move(request));
  is_receiving_ = false;
  has_received_all_ = !method_.client_streaming();
  is_due_ = true;
  receive_if_room();
  step_if_due();
}

void OpenCall::end_requests() {
  const std::scoped_lock lock(mutex_);
  has_received_all_ = true;
  is_due_ = true;
  step_if_due();
}

void OpenCall::note_sent() {
  const std::scoped_lock lock(mutex_);
  if (--unsent_ == 0) {
    stall_ = Clock::now() - queued_at_;
    queued_bytes_ = 0;
    step_if_due();
  }
}

void OpenCall::cancel() {
  interrupt(Clock::now() >= caller_.deadline ? Code::deadline_exceeded : Code::canceled);
  wake();
}

bool OpenCall::read(google::protobuf::Message& request) {
  std::unique_lock lock(mutex_);
  if (requests_.empty()) {
    return false;
  }
  const Request next = std::move(requests_.front());
  requests_.pop_front();
  receive_if_room();
  lock.unlock();

  next.decode(size_limit_, request);
  return true;
}

bool OpenCall::has_read_all() const {
  const std::scoped_lock lock(mutex_);
  return has_received_all_ && requests_.empty();
}

void OpenCall::write(const google::protobuf::Message& reply) { send(encode(caller_.codec, reply)); }

void OpenCall::write_shared(const SharedReply& reply) { send(reply.bytes(caller_.codec, encode)); }

void OpenCall::send(Bytes reply) {
  std::unique_lock lock(mutex_);
  queued_bytes_ += reply->size();
  if (!method_.server_streaming()) {
    unary_reply_ = std::move(reply);  // The status may go in front of it, and is not known yet.
    return;
  }
  if (unsent_++ == 0) {
    queued_at_ = Clock::now();
  }
  lock.unlock();
  carrier_->send(std::move(reply));
}

Clock::duration OpenCall::last_stall() const {
  const std::scoped_lock lock(mutex_);
  return stall_;
}

Waker OpenCall::waker() {
  return [weak = weak_from_this()] {
    if (const auto self = weak.lock()) {
      self->wake();
    }
  };
}

Code OpenCall::interruption() {
  if (caller_.deadline != never && Clock::now() >= caller_.deadline) {
    interrupt(Code::deadline_exceeded);
  }
  return interruption_;
}

void OpenCall::interrupt(Code code) {
  Code none = Code::ok;
  interruption_.compare_exchange_strong(none, code);
}

void OpenCall::wake() {
  const std::scoped_lock lock(mutex_);
  is_due_ = true;
  step_if_due();
}

// The step may have to wait for the caller, and the deadline must end that wait.
void OpenCall::ring() {
  const std::scoped_lock lock(mutex_);
  if (carrier_ && interruption() == Code::ok) {
    alarm_->set(caller_.deadline);
  } else if (carrier_ && interruption() == Code::deadline_exceeded) {
    answer_if_overdue();
  }
  is_due_ = true;
  step_if_due();
}

// Nothing can cut one turn of a behaviour short, but a unary call's caller need not wait for it.
void OpenCall::answer_if_overdue() {
  if (method_.server_streaming() || !has_received_all_) {
    return;
  }
  if (Clock::now() < caller_.deadline + longest_overrun) {
    return alarm_->set(caller_.deadline + longest_overrun);
  }
  const Status status{Code::deadline_exceeded,
                      "the deadline passed while the call was at work; it makes no change from "
                      "now on, but one that it had just made may yet apply"};
  std::exchange(carrier_, nullptr)->finish(status, nullptr);
}

void OpenCall::receive_if_room() {
  const bool has_room =
      requests_.empty() || (requests_.size() < most_requests_ahead &&
                            requests_.back().size <= largest_request_to_receive_past);
  if (has_room && !has_received_all_ && !std::exchange(is_receiving_, true)) {
    carrier_->receive();
  }
}

void OpenCall::step_if_due() {
  const bool has_request = method_.client_streaming() || has_received_all_;
  const bool has_cause = (is_due_ && has_request && unsent_ == 0) || interruption() != Code::ok;
  if (is_stepping_ || !has_cause) {
    return;
  }
  is_stepping_ = true;
  is_due_ = false;

  // A first step may wait for its world. After that, a stream of updates only computes.
  const bool only_computes = std::exchange(has_stepped_, true) && !method_.client_streaming();
  Workers& workers = only_computes ? gateway_.update_workers() : gateway_.call_workers();
  workers.run([self = shared_from_this()] { self->step(); });
}

void OpenCall::step() {
  Status status;
  try {
    const Code interrupted = interruption();
    const Next next = handler_->resume();
    if (!next.ends && interrupted == Code::ok) {
      return rest(next.latest);
    }
    if (!next.ends) {
      status = {interrupted, "the call was stopped"};
    }
  } catch (const std::exception&) {
    status = status_of_current_exception();
  }
  finish(status);
}

void OpenCall::rest(Instant latest) {
  const bool wants_step_now = latest <= Clock::now();
  const std::scoped_lock lock(mutex_);
  alarm_->set(std::min(wants_step_now ? never : latest, caller_.deadline));
  is_due_ = is_due_ || wants_step_now;
  is_stepping_ = false;
  receive_if_room();
  step_if_due();
}

// `is_stepping_` stays set, so that no step follows.
void OpenCall::finish(const Status& outcome) {
  handler_.reset();
  const Status status = gateway_.conclude(caller_, method_, outcome, Clock::now() - start_);

  std::unique_lock lock(mutex_);
  const std::shared_ptr<Carrier> carrier = std::move(carrier_);
  const bool is_small = queued_bytes_ <= small_reply_bytes;
  alarm_.reset();
  requests_.clear();
  lock.unlock();

  if (is_small) {
    place_.reset();
    admission_.reset();
  }
  Bytes reply = std::move(unary_reply_);
  if (carrier) {
    carrier->finish(status, status.code == Code::ok ? std::move(reply) : nullptr);
  }
}

}  // namespace foretick::server::transport
