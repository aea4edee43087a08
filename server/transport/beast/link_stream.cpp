#include "transport/beast/link_stream.hpp"

namespace foretick::server::transport {

void LinkStream::read(asio::mutable_buffer room, Moved done) {
  auto take = [link = link_, room, done = std::move(done)](Link::Wait wait) {
    if (wait == Link::Wait::timed_out) {
      link->note_slowness();
    }
    if (wait != Link::Wait::more_came) {
      return done(asio::error::eof, 0);
    }
    const std::size_t size = asio::buffer_copy(room, asio::buffer(link->input()));
    link->input().erase(0, size);
    done({}, size);
  };

  if (link_->input().empty() && room.size() > 0) {
    link_->await_input(read_deadline, std::move(take));
  } else {
    link_->gateway().loop().post([take = std::move(take)] { take(Link::Wait::more_came); });
  }
}

void LinkStream::write(std::string bytes, Moved done) {
  const std::size_t size = bytes.size();
  link_->send(std::move(bytes), [size, done = std::move(done)](bool has_left) {
    return has_left ? done({}, size) : done(asio::error::broken_pipe, 0);
  });
}

}  // namespace foretick::server::transport
