#include "transport/beast/request_parser.hpp"

#include <limits>

#include "foretick/wire/wording.hpp"
#include "transport/beast/beast.hpp"
#include "transport/header_text.hpp"

namespace foretick::server::transport {
namespace {

// A GET's message is part of the head.
constexpr std::uint32_t max_head_bytes = 64 * 1024;

constexpr char tls_handshake_byte = 0x16;

[[noreturn]] void refuse_malformed(const std::string& fault) {
  throw HttpError(400, Code::invalid_argument, "the request is not valid HTTP/1.1: " + fault);
}

}  // namespace

class RequestParser::Beast final : public http::request_parser<http::buffer_body> {
 public:
  Beast() {
    header_limit(max_head_bytes);
    body_limit(std::numeric_limits<std::uint64_t>::max());  // Messages have limits, not streams.
  }

  /// Returns how many bytes it used. It is given no more than Beast can hold in one field.
  std::size_t parse(std::string_view bytes) {
    beast::error_code error;
    const std::size_t used = put(asio::buffer(bytes, max_head_bytes), error);
    if (error && error != http::error::need_more) {
      refuse_malformed(error.message());
    }
    return used;
  }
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
  copy_head();

  // Beast takes an unknown coding for no body, and the body would then pass for a request.
  if (head_.fields.contains("transfer-encoding") &&
      io::lower_case(head_.field("transfer-encoding")) != "chunked") {
    refuse_malformed("the only Transfer-Encoding is chunked");
  }
  if (head_.field("host").empty() && !head_.is_http_1_0) {
    refuse_malformed("it has no Host");
  }
  return true;
}

// Beast later adds the trailers to its own, and they must not pass for fields of the head.
void RequestParser::copy_head() {
  const auto& request = beast_->get();
  head_.method = request.method_string();
  std::tie(head_.path, head_.query) = split_at(request.target(), '?');
  head_.is_http_1_0 = request.version() < 11;
  head_.keep_alive = beast_->keep_alive() && !head_.is_http_1_0;
  if (const auto length = beast_->content_length()) {
    head_.content_length = *length;
  }

  for (const auto& field : request) {
    const auto [entry, is_new] =
        head_.fields.try_emplace(io::lower_case(field.name_string()), field.value());
    if (!is_new) {
      entry->second.append(", ").append(field.value());
    }
  }
}

void RequestParser::take_body(std::string& input, std::string& body) {
  std::string room(input.size(), '\0');
  http::buffer_body::value_type& unfilled = beast_->get().body();
  unfilled = {room.data(), room.size(), true};

  std::size_t used = 0;
  for (std::size_t more = 1; more > 0 && used < input.size() && !is_done(); used += more) {
    more = beast_->parse(std::string_view(input).substr(used));
  }
  body.append(room, 0, room.size() - unfilled.size);

  input.erase(0, used);
  if (!is_done() && input.size() > max_head_bytes) {
    refuse_malformed("a chunk's header or trailer passes 64 KiB");
  }
}

bool RequestParser::is_done() const { return beast_->is_done(); }

}  // namespace foretick::server::transport
