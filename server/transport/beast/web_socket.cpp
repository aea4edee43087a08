#include "transport/beast/web_socket.hpp"

#include <deque>

#include "transport/beast/link_stream.hpp"
#include "transport/stride.hpp"

namespace foretick::server::transport {
namespace {

namespace websocket = beast::websocket;

// How long a caller has to answer a close.
constexpr std::chrono::seconds close_timeout{2};

// The most that one read adds to a message.
constexpr std::size_t piece_bytes = 16384;

http::request<http::empty_body> message_of(const RequestHead& head) {
  http::request<http::empty_body> request;
  request.method_string(head.method);
  request.version(head.is_http_1_0 ? 10 : 11);
  for (const auto& [name, value] : head.fields) {
    request.insert(name, value);
  }
  return request;
}

class BeastSocket final : public WebSocket, public std::enable_shared_from_this<BeastSocket> {
 public:
  explicit BeastSocket(std::shared_ptr<Link> link)
      : link_(std::move(link)),
        stream_(link_),
        stride_(link_->limits().request_timeout),
        close_alarm_(link_->gateway().loop(), [this] { link_->close(); }) {
    stream_.auto_fragment(false);
    stream_.set_option(websocket::stream_base::decorator(
        [](websocket::response_type& response) { response.set(http::field::server, "foretick"); }));
  }

  void shake_hands(const RequestHead& head, std::function<void(std::shared_ptr<WebSocket>)> then) {
    stream_.async_accept(message_of(head), [self = shared_from_this(), then = std::move(then)](
                                               const beast::error_code& fault) {
      if (fault) {
        self->link_->gateway().note(Refusal::malformed, self->link_->peer(), fault.message());
        return self->link_->finish();
      }
      then(self);
    });
  }

  void read(std::size_t max_bytes, std::function<void(std::optional<std::string>)> then) override {
    stream_.read_message_max(max_bytes);
    stream_.next_layer().read_deadline = never;
    stride_.reset();
    reader_ = std::move(then);
    read_piece();
  }

  void write(std::string text, std::function<void(bool)> then) override {
    if (close_code_) {
      return link_->gateway().loop().post([then = std::move(then)] { then(false); });
    }
    outgoing_.push_back({std::move(text), std::move(then)});
    if (outgoing_.size() == 1) {
      write_next();
    }
  }

  void close(CloseCode code) override {
    if (!close_code_) {
      close_code_ = code;
      if (outgoing_.empty()) {
        write_next();
      }
    }
  }

 private:
  struct Outgoing {
    std::string text;
    std::function<void(bool)> then;
  };

  void read_piece() {
    const std::size_t had = message_.size();
    const std::size_t room = std::clamp<std::size_t>(had, 1024, piece_bytes);
    message_.resize(had + room);
    stream_.async_read_some(
        asio::buffer(message_) + had,
        [self = shared_from_this(), had](const beast::error_code& fault, std::size_t size) {
          self->message_.resize(had + size);
          self->take_piece(!fault);
        });
  }

  void take_piece(bool has_come) {
    if (has_come && stream_.got_text() && !stream_.is_message_done()) {
      stream_.next_layer().read_deadline = stride_.deadline(message_.size());
      return read_piece();
    }

    std::optional<std::string> message;
    if (!has_come) {
      link_->finish();
    } else if (stream_.got_text()) {
      message = std::exchange(message_, {});
    } else {
      close(CloseCode::not_text);
    }
    std::exchange(reader_, nullptr)(std::move(message));
  }

  void write_next() {
    if (!outgoing_.empty()) {
      stream_.async_write(
          asio::buffer(outgoing_.front().text),
          [self = shared_from_this()](const beast::error_code& fault, std::size_t /*size*/) {
            const auto then = std::move(self->outgoing_.front().then);
            self->outgoing_.pop_front();
            self->write_next();
            then(!fault);
          });
    } else if (close_code_) {
      close_alarm_.set(Clock::now() + close_timeout);
      stream_.async_close(
          static_cast<std::uint16_t>(*close_code_),
          [self = shared_from_this()](const beast::error_code&) { self->link_->finish(); });
    }
  }

  std::shared_ptr<Link> link_;
  websocket::stream<LinkStream, false> stream_;

  std::function<void(std::optional<std::string>)> reader_;
  std::string message_;
  Stride stride_;

  std::deque<Outgoing> outgoing_;
  std::optional<CloseCode> close_code_;
  Alarm close_alarm_;
};

}  // namespace

void WebSocket::accept(std::shared_ptr<Link> link, const RequestHead& request,
                       std::function<void(std::shared_ptr<WebSocket>)> then) {
  std::make_shared<BeastSocket>(std::move(link))->shake_hands(request, std::move(then));
}

}  // namespace foretick::server::transport
