#include "transport/request_parser.hpp"

// Boost 1.74 needs <utility> first, and wrongly asserts that a last chunk arrives in one piece.
#include <utility>
#define BOOST_DISABLE_ASSERTS
#define BOOST_BEAST_USE_STD_STRING_VIEW
#include <boost/beast/http/basic_parser.hpp>
#include <boost/beast/http/status.hpp>

#include <limits>

#include "text/wording.hpp"
#include "transport/header_text.hpp"

namespace foretick::server::transport {
namespace {

namespace http = boost::beast::http;
using BeastError = boost::beast::error_code;

// A GET's message is part of the head.
constexpr std::uint32_t max_head_bytes = 64 * 1024;

constexpr char tls_handshake_byte = 0x16;

[[noreturn]] void refuse_malformed(const std::string& fault) {
  throw HttpError(400, Code::invalid_argument, "the request is not valid HTTP/1.1: " + fault);
}

}  // namespace

class RequestParser::Beast final : public http::basic_parser<true> {
 public:
  RequestHead head;
  std::string* body = nullptr;

  Beast() {
    header_limit(max_head_bytes);
    body_limit(std::numeric_limits<std::uint64_t>::max());  // Messages have limits, not streams.
  }

  /// Returns how many bytes it used.
  std::size_t parse(std::string_view bytes) {
    BeastError error;
    const std::size_t used = put(boost::asio::const_buffer(bytes.data(), bytes.size()), error);
    if (error && error != http::error::need_more) {
      refuse_malformed(error.message());
    }
    return used;
  }

 private:
  void on_request_impl(http::verb /*verb*/, std::string_view method, std::string_view target,
                       int version, BeastError& /*error*/) override {
    head.method = method;
    std::tie(head.path, head.query) = split_at(target, '?');
    head.is_http_1_0 = version < 11;
  }

  void on_field_impl(http::field /*field*/, std::string_view name, std::string_view value,
                     BeastError& /*error*/) override {
    if (is_header_done()) {
      return;  // A trailer must not pass for a field of the head.
    }
    const auto [entry, is_new] = head.fields.try_emplace(io::detail::lower_case(name), value);
    if (!is_new) {
      entry->second.append(", ").append(value);
    }
  }

  std::size_t on_body_impl(std::string_view bytes, BeastError& /*error*/) override {
    body->append(bytes);
    return bytes.size();
  }

  std::size_t on_chunk_body_impl(std::uint64_t /*left*/, std::string_view bytes,
                                 BeastError& error) override {
    return on_body_impl(bytes, error);
  }

  void on_response_impl(int /*status*/, std::string_view /*reason*/, int /*version*/,
                        BeastError& /*error*/) override {}
  void on_header_impl(BeastError& /*error*/) override {}
  void on_body_init_impl(const boost::optional<std::uint64_t>& /*length*/,
                         BeastError& /*error*/) override {}
  void on_chunk_header_impl(std::uint64_t /*size*/, std::string_view /*extensions*/,
                            BeastError& /*error*/) override {}
  void on_finish_impl(BeastError& /*error*/) override {}
};

std::string_view RequestHead::field(std::string_view name) const {
  const auto found = fields.find(name);
  return found == fields.end() ? std::string_view() : found->second;
}

RequestParser::RequestParser() : beast_(std::make_unique<Beast>()) {}

RequestParser::~RequestParser() = default;

bool RequestParser::take_head(std::string& input) {
  input.erase(0, input.find_first_not_of("\r\n"));
  if (input.starts_with(tls_handshake_byte)) {
    refuse_malformed("it starts a TLS handshake, and this server has no certificate");
  }

  constexpr std::string_view ending = "\r\n\r\n";
  const std::size_t end = input.find(ending, searched_);
  const std::size_t size = end == std::string::npos ? input.size() : end + ending.size();
  if (size > max_head_bytes) {
    throw HttpError(431, Code::resource_exhausted, "the request's URL and headers pass 64 KiB");
  }
  if (end == std::string::npos) {
    searched_ = size - std::min(size, ending.size());
    return false;
  }

  input.erase(0, beast_->parse(std::string_view(input).substr(0, size)));
  if (!beast_->is_header_done()) {
    refuse_malformed("bad head");
  }

  // Beast takes an unknown coding for no body, and the body would then pass for a request.
  RequestHead& head = beast_->head;
  if (head.fields.contains("transfer-encoding") &&
      io::detail::lower_case(head.field("transfer-encoding")) != "chunked") {
    refuse_malformed("the only Transfer-Encoding is chunked");
  }
  if (head.field("host").empty() && !head.is_http_1_0) {
    refuse_malformed("it has no Host");
  }
  head.keep_alive = beast_->keep_alive() && !head.is_http_1_0;
  if (const auto length = beast_->content_length()) {
    head.content_length = *length;
  }
  return true;
}

void RequestParser::take_body(std::string& input, std::string& body) {
  beast_->body = &body;
  std::size_t used = 0;
  while (used < input.size() && !is_done()) {
    const std::size_t more = beast_->parse(std::string_view(input).substr(used));
    if (more == 0) {
      break;
    }
    used += more;
  }

  input.erase(0, used);
  if (!is_done() && input.size() > max_head_bytes) {
    refuse_malformed("a chunk's header or trailer passes 64 KiB");
  }
}

const RequestHead& RequestParser::head() const { return beast_->head; }

bool RequestParser::is_done() const { return beast_->is_done(); }

std::string_view reason_phrase(int status) {
  return http::obsolete_reason(static_cast<http::status>(status));
}

}  // namespace foretick::server::transport
