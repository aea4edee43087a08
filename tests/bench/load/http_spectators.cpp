#include "load/http_spectators.hpp"

// Boost 1.74 needs <utility> first.
#include <utility>
#define BOOST_BEAST_USE_STD_STRING_VIEW
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>

#include <functional>
#include <limits>
#include <list>
#include <thread>

#include "load/spectator_tally.hpp"

namespace foretick::bench {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using Tcp = asio::ip::tcp;

// An envelope is a byte of flags, a big-endian length of four bytes, and a message.
constexpr std::size_t envelope_head_bytes = 5;

http::request<http::string_body> call_for(const v1::WatchRequest& watch) {
  const std::string message = watch.SerializeAsString();
  http::request<http::string_body> call(http::verb::post, path_of("Watch"), 11);
  call.set(http::field::host, "localhost");
  call.set(http::field::content_type, "application/connect+proto");
  call.body() += '\0';
  for (const unsigned shift : {24U, 16U, 8U, 0U}) {
    call.body() += static_cast<char>(message.size() >> shift);
  }
  call.body() += message;
  call.prepare_payload();
  return call;
}

class HttpSpectator {
 public:
  HttpSpectator(asio::io_context& context, const Tcp::endpoint& server,
                const v1::WatchRequest& request, Traffic& traffic)
      : socket_(context), tally_(traffic) {
    socket_.connect(server);
    http::write(socket_, call_for(request));

    buffer_.reserve(std::size_t{32} << 10U);
    reply_.body_limit(std::numeric_limits<std::uint64_t>::max());
    reply_.on_chunk_body(on_bytes_);
    http::async_read(socket_, buffer_, reply_,
                     [this](boost::system::error_code, std::size_t) { tally_.note_update(0); });
  }

 private:
  /// Takes a part of one envelope's head or message, and gives its size.
  std::size_t take(std::string_view bytes) {
    std::size_t taken = 1;
    if (received_ >= envelope_head_bytes) {
      taken = std::min(bytes.size(), envelope_head_bytes + length_ - received_);
    } else if (received_ > 0) {
      length_ = length_ << 8U | static_cast<unsigned char>(bytes.front());
    }
    received_ += taken;
    if (received_ == envelope_head_bytes + length_) {
      tally_.note_update(std::exchange(length_, 0));
      received_ = 0;
    }
    return taken;
  }

  Tcp::socket socket_;
  SpectatorTally tally_;
  boost::beast::flat_buffer buffer_;
  http::response_parser<http::empty_body> reply_;
  std::size_t received_ = 0;  // Of the envelope that is coming in.
  std::size_t length_ = 0;    // Of its message.

  std::function<std::size_t(std::uint64_t, std::string_view, boost::system::error_code&)>
      on_bytes_ = [this](std::uint64_t, std::string_view bytes, boost::system::error_code&) {
        for (std::string_view rest = bytes; !rest.empty();) {
          rest.remove_prefix(take(rest));
        }
        return bytes.size();
      };
};

}  // namespace

struct HttpSpectators::Parts {
  asio::io_context context{1};
  std::list<HttpSpectator> spectators;
  std::thread thread;
};

HttpSpectators::HttpSpectators(const std::string& address,
                               const std::vector<v1::WatchRequest>& requests, Traffic& traffic)
    : parts_(std::make_unique<Parts>()) {
  const std::size_t colon = address.rfind(':');
  const Tcp::endpoint server(asio::ip::make_address(address.substr(0, colon)),
                             static_cast<std::uint16_t>(std::stoi(address.substr(colon + 1))));
  for (const v1::WatchRequest& request : requests) {
    parts_->spectators.emplace_back(parts_->context, server, request, traffic);
  }
  parts_->thread = std::thread([this] { parts_->context.run(); });
}

HttpSpectators::~HttpSpectators() {
  parts_->context.stop();
  parts_->thread.join();
}

}  // namespace foretick::bench
