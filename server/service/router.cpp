#include "service/router.hpp"

#include <fmt/core.h>

#include "foretick/wire/wording.hpp"
#include "service/calls/arguments.hpp"
#include "service/calls/screening.hpp"

namespace foretick::server {
namespace {

/// Empty if the reply fits in one message.
Pages pages_if_long(const Call& call, google::protobuf::Message& reply) {
  const std::size_t bytes = reply.ByteSizeLong();
  ReplySize(call.host.limits()).add(bytes);
  return bytes > page_bytes ? split(reply) : Pages();
}

// It keeps nothing between pages, so that each may be asked of another server.
std::unique_ptr<Handler> simulate_one_page(Call& call) {
  v1::SimulateRequest request;
  read_request(call.exchange, request);
  v1::SimulateResponse reply = simulate(call, request);

  const Pages pages = pages_if_long(call, reply);
  link(pages, "");
  if (!request.page_token().empty()) {
    call.exchange.write(page_named(pages, request.page_token()));
  } else {
    call.exchange.write(pages.empty() ? reply : *pages.front());
  }
  return nullptr;
}

/// A stream, which holds a place among the server's for as long as it lives.
class CountedStream final : public Handler {
 public:
  CountedStream(std::atomic<std::size_t>& streams, Call& call,
                std::unique_ptr<Handler> (*start)(Call&))
      : place_(&streams, [](std::atomic<std::size_t>* count) { --*count; }) {
    const std::size_t limit = call.host.limits().max_streams;
    if (++streams > limit) {
      throw Error(ErrorCode::limit_exceeded, "max_streams",
                  fmt::format("the server has its limit of {} streams", limit));
    }
    handler_ = start(call);
  }

  Next resume() override { return handler_->resume(); }

 private:
  std::unique_ptr<std::atomic<std::size_t>, void (*)(std::atomic<std::size_t>*)> place_;
  std::unique_ptr<Handler> handler_;
};

}  // namespace

template <class Request, class Reply>
Router::Route Router::unary(Reply (*handler)(Call&, const Request&)) {
  return [this, handler](Call& call) {
    Request request;
    read_request(call.exchange, request);
    screen(call, request);
    if constexpr (requires { request.page_token(); }) {
      if (request.page_token().empty()) {
        Reply reply = handler(call, request);
        send(call, reply);
      } else {
        send_kept_page(call, Reply::descriptor(), request.page_token());
      }
    } else {
      call.exchange.write(handler(call, request));
    }
    return nullptr;
  };
}

Router::Route Router::stream(std::unique_ptr<Handler> (*start)(Call&)) {
  return
      [this, start](Call& call) { return std::make_unique<CountedStream>(streams_, call, start); };
}

Router::Router(const ServiceLimits& limits)
    : shelf_(2 * limits.max_reply_mib * mebibyte),
      routes_{{"CreateWorld", unary(create_world)},
              {"ListWorlds", unary(list_worlds)},
              {"GetWorld", unary(get_world)},
              {"DeleteWorld", unary(delete_world)},
              {"RestartWorld", unary(restart_world)},
              {"ExportWorld", unary(export_world)},
              {"Step", unary(step_world)},
              {"Run", unary(run_world)},
              {"Pause", unary(pause_world)},
              {"Submit", unary(submit)},
              {"SubmitStream", stream(submit_stream)},
              {"Predict", unary(predict_world)},
              {"WhatIf", unary(what_if)},
              {"Query", unary(query)},
              {"GetEntities", unary(get_entities)},
              {"GetJoints", unary(get_joints)},
              {"GetEvents", unary(get_events)},
              {"Inspect", unary(inspect_world)},
              {"Watch", stream(watch)},
              {"IssueToken", unary(issue_token)},
              {"Follow", stream(follow)},
              {"Simulate", simulate_one_page}} {}

std::unique_ptr<Handler> Router::route(const std::string& method, Call& call) {
  const auto found = routes_.find(method);
  if (found == routes_.end()) {
    throw CallError(Code::unimplemented, "there is no call named " + method);
  }
  return found->second(call);
}

void Router::send(Call& call, google::protobuf::Message& reply) {
  Pages pages = pages_if_long(call, reply);
  if (pages.empty()) {
    call.exchange.write(reply);
  } else {
    call.exchange.write(*shelf_.keep(std::move(pages))->front());
  }
}

void Router::send_kept_page(Call& call, const google::protobuf::Descriptor* type,
                            const std::string& token) {
  const std::shared_ptr<const Pages> pages = shelf_.find(token);
  const google::protobuf::Message& page = page_named(*pages, token);
  if (page.GetDescriptor() != type) {
    io::refuse("page_token", "is from another call");
  }
  call.exchange.write(page);
}

}  // namespace foretick::server
