#include "transport/beast/response_head.hpp"

#include <array>
#include <ctime>

#include "transport/beast/beast.hpp"

namespace foretick::server::transport {
namespace {

std::string http_date() {
  const std::time_t now = std::time(nullptr);
  std::tm parts{};
  std::array<char, 32> text{};
  return {text.data(), std::strftime(text.data(), text.size(), "%a, %d %b %Y %H:%M:%S GMT",
                                     gmtime_r(&now, &parts))};
}

void append_buffers(std::string& bytes, const auto& buffers) {
  for (const asio::const_buffer buffer : beast::buffers_range_ref(buffers)) {
    bytes.append(static_cast<const char*>(buffer.data()), buffer.size());
  }
}

}  // namespace

std::string ResponseHead::text() const {
  http::response<http::empty_body> head;
  for (const auto& [name, value] : fields) {
    head.insert(name, value);
  }
  head.set(http::field::date, http_date());
  head.keep_alive(keep_alive);
  head.chunked(is_chunked);
  if (content_length) {
    head.content_length(*content_length);
  }

  std::string bytes;
  append_buffers(bytes, http::fields::writer(head, 11, static_cast<unsigned>(status)).get());
  return bytes;
}

void append_chunk(std::string& bytes, std::string_view piece, bool is_last) {
  append_buffers(bytes, http::make_chunk(asio::const_buffer(piece.data(), piece.size())));
  if (is_last) {
    append_buffers(bytes, http::make_chunk_last());
  }
}

}  // namespace foretick::server::transport
