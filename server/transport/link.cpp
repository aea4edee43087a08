#include "transport/link.hpp"

#include <algorithm>
#include <utility>

namespace foretick::server::transport {
namespace {

// A hangup shows only at the end of the input, so up to this much is received that nobody wants
// yet.
constexpr std::size_t most_bytes_ahead = std::size_t{64} << 10U;

// A script that closes its sending half with its request still gets the answer to a quick call.
constexpr std::chrono::milliseconds hangup_grace{5};

// How long a caller has to close its side after we have closed ours.
constexpr std::chrono::seconds linger_time{2};

}  // namespace

Link::Link(Gateway& gateway, std::unique_ptr<Channel> channel, std::string peer,
           const TransportLimits& limits)
    : gateway_(gateway),
      channel_(std::move(channel)),
      peer_(std::move(peer)),
      limits_(limits),
      input_alarm_(gateway.loop(),
                   [this] { end_wait(has_ended_ ? Wait::ended : Wait::timed_out); }),
      hangup_alarm_(gateway.loop(), [this] { report_hangup(); }),
      send_alarm_(gateway.loop(), [this] { give_up_sending(); }) {}

void Link::await_input(Instant deadline, std::function<void(Wait)> then) {
  awaiting_ = std::move(then);
  input_alarm_.set(has_ended_ ? Clock::now() : deadline);
  receive_if_wanted();
}

void Link::stop_awaiting() { awaiting_ = nullptr; }

void Link::watch_for_hangup(std::function<void()> notice) {
  hangup_notice_ = std::move(notice);
  hangup_alarm_.set(has_ended_ ? Clock::now() + hangup_grace : never);
  receive_if_wanted();
}

void Link::receive_if_wanted() {
  const bool is_wanted = awaiting_ || (hangup_notice_ && input_.size() < most_bytes_ahead);
  if (is_wanted && !has_ended_ && !std::exchange(is_receiving_, true)) {
    channel_->receive(block_,
                      [self = shared_from_this()](std::size_t size) { self->take_received(size); });
  }
}

void Link::take_received(std::size_t size) {
  is_receiving_ = false;
  if (size == 0 || has_ended_) {
    return note_end();
  }
  input_.append(block_.data(), size);
  end_wait(Wait::more_came);
  receive_if_wanted();
}

void Link::end_wait(Wait outcome) {
  if (const auto then = std::exchange(awaiting_, nullptr)) {
    then(outcome);
  }
}

void Link::note_end() {
  has_ended_ = true;
  input_alarm_.set(Clock::now());
  hangup_alarm_.set(Clock::now() + hangup_grace);
}

void Link::report_hangup() {
  if (const auto notice = std::exchange(hangup_notice_, nullptr)) {
    notice();
  }
}

void Link::send(std::string bytes, std::function<void(bool)> then) {
  outgoing_.push_back({std::move(bytes), std::move(then)});
  if (outgoing_.size() == 1) {
    send_first();
  }
}

void Link::send_first() {
  const Outgoing& first = outgoing_.front();
  send_alarm_.set(std::min(Clock::now() + limits_.idle_timeout, send_deadline_));
  channel_->send(std::string_view(first.bytes).substr(first.sent),
                 [self = shared_from_this()](std::size_t size) { self->note_sent(size); });
}

// After a failure the channel is closed, so each of the others fails in its turn.
void Link::note_sent(std::size_t size) {
  Outgoing& first = outgoing_.front();
  first.sent += size;
  if (size == 0) {
    close();
  } else if (first.sent < first.bytes.size()) {
    return send_first();
  }

  const auto then = std::move(first.then);
  outgoing_.pop_front();
  send_alarm_.set(never);
  if (!outgoing_.empty()) {
    send_first();
  } else if (is_finishing_) {
    finish_channel();
  }
  if (then) {
    then(size > 0);
  }
}

void Link::give_up_sending() {
  if (!outgoing_.empty() && Clock::now() < send_deadline_) {
    note_slowness();
  }
  close();
}

void Link::wind_down() {
  if (const auto end = std::exchange(wind_down_, nullptr)) {
    end();
  }
}

void Link::finish() {
  if (!std::exchange(is_finishing_, true) && outgoing_.empty()) {
    finish_channel();
  }
}

void Link::finish_channel() {
  note_end();
  send_alarm_.set(Clock::now() + linger_time);
  channel_->finish([self = shared_from_this()] { self->close(); });
}

void Link::close() {
  note_end();
  channel_->close();
}

void Link::note_slowness() { gateway_.note(Refusal::slow, peer_, "the caller was too slow"); }

}  // namespace foretick::server::transport
