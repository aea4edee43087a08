#pragma once

#include "transport/beast/beast.hpp"
#include "transport/link.hpp"

namespace foretick::server::transport {

/// A link as the stream that Beast reads and writes. So Beast is compiled once, whatever the
/// channel.
class LinkStream {
 public:
  using executor_type = asio::io_context::executor_type;

  explicit LinkStream(std::shared_ptr<Link> link) : link_(std::move(link)) {}

  [[nodiscard]] executor_type get_executor() const {
    return link_->gateway().loop().context().get_executor();
  }

  template <class Buffers, class Done>
  void async_read_some(const Buffers& room, Done&& done) {
    // A read gives some bytes, so the first buffer with room will do.
    const auto first =
        std::find_if(asio::buffer_sequence_begin(room), asio::buffer_sequence_end(room),
                     [](asio::mutable_buffer buffer) { return buffer.size() > 0; });
    read(first == asio::buffer_sequence_end(room) ? asio::mutable_buffer() : *first,
         copyable(std::forward<Done>(done)));
  }

  template <class Buffers, class Done>
  void async_write_some(const Buffers& buffers, Done&& done) {
    std::string bytes(beast::buffer_bytes(buffers), '\0');
    asio::buffer_copy(asio::buffer(bytes), buffers);
    write(std::move(bytes), copyable(std::forward<Done>(done)));
  }

  friend void beast_close_socket(LinkStream& stream) { stream.link_->close(); }

  template <class Done>
  friend void async_teardown(beast::role_type /*role*/, LinkStream& stream, Done&& done) {
    stream.link_->finish();
    stream.link_->gateway().loop().post(
        [done = copyable(std::forward<Done>(done))] { done(beast::error_code()); });
  }

  /// For the waits of the reads from now on.
  Instant read_deadline = never;

 private:
  using Moved = std::function<void(beast::error_code, std::size_t)>;

  template <class Done>
  static auto copyable(Done done) {
    return
        [done = std::make_shared<Done>(std::move(done))](auto... results) { (*done)(results...); };
  }

  void read(asio::mutable_buffer room, Moved done);
  void write(std::string bytes, Moved done);

  std::shared_ptr<Link> link_;
};

}  // namespace foretick::server::transport
