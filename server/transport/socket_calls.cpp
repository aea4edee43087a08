#include "transport/socket_calls.hpp"

#include <fmt/core.h>
#include <google/protobuf/descriptor.h>

#include <map>
#include <utility>

#include "foretick/wire/wording.hpp"
#include "transport/beast/web_socket.hpp"
#include "transport/codec.hpp"
#include "transport/open_call.hpp"
#include "transport/socket_frame.hpp"

namespace foretick::server::transport {
namespace {

// A stranger may send no more than it could in a request's head.
constexpr std::size_t max_stranger_frame_bytes = std::size_t{64} << 10U;

// Room for what a frame holds besides a message of the largest size.
constexpr std::size_t frame_wrapping_bytes = 1024;

// A call that has ended no longer counts as one, so only this bounds what a deaf caller piles up.
constexpr std::size_t most_unsent_ends = 64;

Request request_of(std::string json) {
  const std::size_t size = json.size();
  return {size, [json = std::move(json)](SizeLimit limit, google::protobuf::Message& message) {
            decode(Codec::json, json, limit, message);
          }};
}

/// One socket's calls. It belongs to the loop, and lives while it reads, writes or has a call.
class Session : public std::enable_shared_from_this<Session> {
 public:
  Session(std::shared_ptr<Link> link, std::shared_ptr<WebSocket> socket)
      : gateway_(link->gateway()),
        link_(std::move(link)),
        socket_(std::move(socket)),
        idle_alarm_(gateway_.loop(), [this] { give_up_waiting(); }) {}

  void start(const std::string& authorization) {
    const auto for_later = [weak = weak_from_this()](void (Session::*action)()) {
      return [weak, action] {
        if (const auto self = weak.lock()) {
          (*self.*action)();
        }
      };
    };
    link_->watch_for_hangup(for_later(&Session::drop));
    link_->on_wind_down(for_later(&Session::go_on));

    idle_alarm_.set(Clock::now() + gateway_.limits().request_timeout);
    if (!authorization.empty() || gateway_.access().check_token("").code == Code::ok) {
      or_fail([&] { identify(authorization); });
    }
    go_on();
  }

 private:
  struct Stream {
    std::shared_ptr<OpenCall> call;
    bool takes_many = false;
    bool has_sent_all = false;
    int credit = 0;  ///< Requests that the call has asked for, less those that it was given.
  };

  class TaggedCarrier final : public Carrier {
   public:
    TaggedCarrier(std::shared_ptr<Session> session, CallId id)
        : session_(std::move(session)), id_(id) {}

    void receive() override { session_->give_credit(id_); }
    void send(Bytes reply) override { session_->send_reply(id_, *reply); }
    void finish(Status status, Bytes reply) override { session_->send_end(id_, status, reply); }

   private:
    std::shared_ptr<Session> session_;
    CallId id_;
  };

  /// Reads the next frame, unless a call or the caller has to catch up first.
  void go_on() {
    if (gateway_.closed() && streams_.empty()) {
      return close(CloseCode::going_away);
    }
    const auto fed = last_fed_ ? streams_.find(*last_fed_) : streams_.end();
    const bool is_ahead = fed != streams_.end() && fed->second.credit < 1;
    if (is_over_ || is_ahead || unsent_ends_ > most_unsent_ends || is_reading_) {
      return;
    }

    is_reading_ = true;
    last_fed_.reset();
    socket_->read(max_frame_bytes_, [self = shared_from_this()](std::optional<std::string> text) {
      self->is_reading_ = false;
      if (!text || self->is_over_) {
        return self->cancel_calls();
      }
      self->or_fail([&] { self->take(parse_frame(std::move(*text))); });
      self->go_on();
    });
  }

  void take(CallerFrame frame) {
    if (frame.token) {
      return identify("Bearer " + *frame.token);
    }
    if (!authorization_) {
      gateway_.metrics().count_refusal(Refusal::token);
      throw CallError(Code::unauthenticated,
                      R"(this server needs a token first, as {"token": "TOKEN"})");
    }
    if (frame.call) {
      open(frame);
    }

    // A call that is not here may have ended while the frame was on its way.
    if (const auto found = streams_.find(frame.id); found != streams_.end()) {
      feed(found->second, std::move(frame));
    }
  }

  // Each call checks it again, so a token that expires opens no more calls.
  void identify(const std::string& authorization) {
    const Credentials credentials = gateway_.identify(authorization);
    max_frame_bytes_ = gateway_.size_limit(credentials).bytes + frame_wrapping_bytes;
    authorization_ = authorization;
    restart_idle_alarm();
  }

  void open(const CallerFrame& frame) {
    if (streams_.contains(frame.id)) {
      io::refuse("id", fmt::format("call {} is still open", frame.id));
    }
    const google::protobuf::MethodDescriptor* method = nullptr;
    try {
      method = &method_named(*frame.call);
    } catch (const CallError& error) {
      gateway_.note(Refusal::malformed, link_->peer(), error.what());
      return send_end(frame.id, {error.code(), error.what()}, nullptr);
    }

    const Caller caller{Protocol::websocket, link_->peer(), Codec::json,
                        frame.timeout ? Clock::now() + *frame.timeout : never};
    const auto call = std::make_shared<OpenCall>(gateway_, caller, *method);
    streams_[frame.id] = {call, method->client_streaming()};
    restart_idle_alarm();
    call->start(
        on_loop(gateway_.loop(), std::make_shared<TaggedCarrier>(shared_from_this(), frame.id)),
        *authorization_);
  }

  void feed(Stream& stream, CallerFrame frame) {
    if (frame.cancels) {
      return stream.call->cancel();
    }
    if (frame.message && stream.has_sent_all) {
      io::refuse("message", fmt::format("call {} takes no more", frame.id));
    }
    if (frame.message || (frame.call && !stream.takes_many)) {
      --stream.credit;
      stream.has_sent_all = !stream.takes_many;
      last_fed_ = stream.takes_many ? std::optional(frame.id) : std::nullopt;
      stream.call->deliver(request_of(std::move(frame.message).value_or("")));
    }
    if (frame.ends && !std::exchange(stream.has_sent_all, true)) {
      last_fed_.reset();
      stream.call->end_requests();
    }
  }

  void give_credit(CallId id) {
    ++streams_.at(id).credit;
    go_on();
  }

  void send_reply(CallId id, const std::string& reply) {
    socket_->write(reply_frame(id, reply), [call = streams_.at(id).call](bool has_left) {
      return has_left ? call->note_sent() : call->cancel();
    });
  }

  void send_end(CallId id, const Status& status, const Bytes& reply) {
    const auto ended = streams_.extract(id);
    ++unsent_ends_;
    socket_->write(end_frame(id, status, reply.get()),
                   [self = shared_from_this(),
                    kept = ended ? ended.mapped().call : nullptr](bool /*has_left*/) {
                     --self->unsent_ends_;
                     self->go_on();
                   });
    restart_idle_alarm();
    go_on();
  }

  void restart_idle_alarm() {
    idle_alarm_.set(streams_.empty() ? Clock::now() + gateway_.limits().idle_timeout : never);
  }

  void give_up_waiting() {
    if (authorization_) {
      return close(CloseCode::normal);
    }
    link_->note_slowness();
    fail({Code::unauthenticated, "no token came in time; see --request-timeout-ms"});
  }

  /// What `work` throws is no one call's fault, so it ends the socket.
  void or_fail(const std::function<void()>& work) {
    try {
      work();
    } catch (const std::exception&) {
      const Status status = status_of_current_exception();
      if (status.code != Code::unauthenticated) {
        gateway_.note(Refusal::malformed, link_->peer(), "a WebSocket's frame is not valid");
      }
      fail(status);
    }
  }

  void fail(const Status& status) {
    socket_->write(failure_frame(status), [](bool /*has_left*/) {});
    close(CloseCode::refused);
  }

  void close(CloseCode code) {
    socket_->close(code);
    cancel_calls();
  }

  void drop() {
    link_->finish();
    cancel_calls();
  }

  void cancel_calls() {
    is_over_ = true;
    for (const auto& [id, stream] : streams_) {
      stream.call->cancel();
    }
  }

  Gateway& gateway_;
  std::shared_ptr<Link> link_;
  std::shared_ptr<WebSocket> socket_;
  std::optional<std::string> authorization_;  // Once the caller is known.
  std::size_t max_frame_bytes_ = max_stranger_frame_bytes;
  Alarm idle_alarm_;
  bool is_reading_ = false;
  bool is_over_ = false;

  std::map<CallId, Stream> streams_;
  std::optional<CallId> last_fed_;  // The call that got the last frame's message, and takes more.
  std::size_t unsent_ends_ = 0;
};

}  // namespace

void serve_web_socket(HttpConnection& connection) {
  const RequestHead& head = connection.request();
  if (io::lower_case(head.field("upgrade")) != "websocket" || !connection.has_whole_body()) {
    connection.add_field("Upgrade", "websocket");
    throw HttpError(426, Code::invalid_argument, "this is for a WebSocket");
  }

  WebSocket::accept(connection.link(), head,
                    [link = connection.link(),
                     authorization = std::string(head.field("authorization"))](auto socket) {
                      std::make_shared<Session>(link, std::move(socket))->start(authorization);
                    });
}

}  // namespace foretick::server::transport
