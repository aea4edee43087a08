#include "transport/http_connection.hpp"

#include <algorithm>
#include <utility>

#include "foretick/wire/wording.hpp"

namespace foretick::server::transport {
namespace {

// How long after a call's deadline the news of it may take to send.
constexpr std::chrono::seconds deadline_grace{1};

}  // namespace

void HttpConnection::serve(std::shared_ptr<Link> link, Answer answer) {
  const auto connection = std::make_shared<HttpConnection>(std::move(link), std::move(answer));
  connection->link_->on_wind_down([weak = std::weak_ptr(connection)] {
    if (const auto self = weak.lock()) {
      self->reusable_ = false;
      if (self->is_idle_) {
        self->link_->close();
      }
    }
  });
  connection->await_request(connection->link_->limits().request_timeout);
}

HttpConnection::HttpConnection(std::shared_ptr<Link> link, Answer answer)
    : link_(std::move(link)), answer_(std::move(answer)) {}

void HttpConnection::await_request(Clock::duration patience) {
  parser_.emplace();
  std::string().swap(body_);
  response_ = {};
  deadline_ = never;
  responded_ = false;
  reusable_ = false;
  is_idle_ = true;

  const auto start = [self = shared_from_this()](Link::Wait wait) {
    if (wait != Link::Wait::more_came) {
      return self->link_->finish();
    }
    self->read_head(Clock::now() + self->link_->limits().request_timeout);
  };
  return link_->input().empty() ? link_->await_input(Clock::now() + patience, start)
                                : start(Link::Wait::more_came);
}

void HttpConnection::read_head(Instant deadline) {
  const auto go_on = [self = shared_from_this(), deadline](Link::Wait wait) {
    if (wait == Link::Wait::more_came) {
      self->read_head(deadline);
    } else if (self->link_->input().empty()) {
      self->link_->finish();
    } else {
      self->answer_(*self, self->failure_after(wait));
    }
  };
  try {
    if (!parser_->take_head(link_->input())) {
      return link_->await_input(deadline, go_on);
    }
  } catch (const std::exception&) {
    return answer_(*this, std::current_exception());
  }

  is_idle_ = false;
  reusable_ = request().keep_alive;
  owes_continue_ =
      !request().is_http_1_0 && io::lower_case(request().field("expect")) == "100-continue";
  answer_(*this, nullptr);
}

void HttpConnection::await_body(Instant deadline, const std::function<void(const Failure&)>& then) {
  const std::size_t had = body_.size();
  try {
    parser_->take_body(link_->input(), body_);
  } catch (const std::exception&) {
    reusable_ = false;
    return then(std::current_exception());
  }
  if (body_.size() > had || has_whole_body()) {
    return then(nullptr);
  }

  if (std::exchange(owes_continue_, false) && !responded_) {
    link_->send(ResponseHead{.status = 100}.text());
  }
  link_->await_input(deadline, [self = shared_from_this(), deadline, then](Link::Wait wait) {
    return wait == Link::Wait::more_came ? self->await_body(deadline, then)
                                         : then(self->failure_after(wait));
  });
}

HttpConnection::Failure HttpConnection::failure_after(Link::Wait wait) {
  reusable_ = false;
  if (wait == Link::Wait::ended) {
    return make_exception_ptr(CallError(Code::canceled, "the connection ended inside a request"));
  }
  link_->note_slowness();
  return make_exception_ptr(HttpError(408, Code::deadline_exceeded,
                                      "the request came too slowly; see --request-timeout-ms"));
}

void HttpConnection::add_field(std::string_view name, std::string_view value) {
  response_.fields.emplace_back(name, value);
}

// A body that nobody read costs the connection, unless all of it is here already.
void HttpConnection::stop_reading() {
  link_->stop_awaiting();
  link_->watch_for_hangup(nullptr);
  try {
    if (reusable_) {
      parser_->take_body(link_->input(), body_);
    }
    reusable_ = reusable_ && has_whole_body();
  } catch (const HttpError&) {
    reusable_ = false;
  }
}

std::string HttpConnection::start_response(int status, std::string_view content_type) {
  responded_ = true;
  response_.status = status;
  response_.keep_alive = reusable_;
  if (!content_type.empty()) {
    add_field("Content-Type", content_type);
  }
  return response_.text();
}

void HttpConnection::respond(int status, std::string_view content_type, std::string_view body,
                             Sent then) {
  stop_reading();
  response_.content_length = body.size();
  std::string bytes = start_response(status, content_type);
  if (request().method != "HEAD") {
    bytes += body;
  }
  send(std::move(bytes), true, std::move(then));
}

void HttpConnection::stream(std::string_view content_type, std::string_view piece, bool is_last,
                            Sent then) {
  if (is_last) {
    stop_reading();
  }
  std::string bytes;
  if (!responded_) {
    // HTTP/1.0 has no chunks: there the end of the connection is the end of the response.
    response_.is_chunked = !request().is_http_1_0;
    add_field("X-Accel-Buffering", "no");  // Or nginx would hold the pieces back.
    bytes = start_response(200, content_type);
  }
  if (response_.is_chunked) {
    append_chunk(bytes, piece, is_last);
  } else {
    bytes += piece;
  }
  send(std::move(bytes), is_last, std::move(then));
}

void HttpConnection::send(std::string bytes, bool is_last, Sent then) {
  link_->set_send_deadline(deadline_ == never ? never
                                              : std::max(deadline_, Clock::now()) + deadline_grace);
  if (!is_last) {
    return link_->send(std::move(bytes), std::move(then));
  }
  link_->send(std::move(bytes), [self = shared_from_this(), then = std::move(then)](bool has_left) {
    if (then) {
      then(has_left);
    }
    self->link_->set_send_deadline(never);
    return has_left && self->reusable_ ? self->await_request(self->link_->limits().idle_timeout)
                                       : self->link_->finish();
  });
}

}  // namespace foretick::server::transport
