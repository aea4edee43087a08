#include "callbacks.hpp"

#include "context.hpp"
#include "errors.hpp"
#include "interpreter.hpp"

namespace foretick::python {
namespace {

constinit Imported call_back("call_back");
constinit Imported take_turn("take_turn");

/// Whatever `call` raises ends the engine's call, and reaches its caller.
auto in_python(const auto& call) {
  const Callback callback;
  try {
    return call();
  } catch (nb::python_error& raised) {
    throw Escape{std::move(raised)};
  }
}

void run_behavior(Token token, BehaviorContext& context) {
  const LentContext lent(context);
  const nb::object failure = take_turn.get()(token, lent.object());
  if (!failure.is_none()) {
    throw Error(ErrorCode::invalid_argument, nb::str(nb::object(failure[0])).c_str(),
                nb::str(nb::object(failure[1])).c_str());
  }
}

}  // namespace

BehaviorFunction behavior_of(Token token) {
  return [token](BehaviorContext& context) { in_python([&] { run_behavior(token, context); }); };
}

StopCheck stop_check_of(std::optional<Token> token) {
  if (!token) {
    return is_interrupted;
  }
  return [token = *token] {
    return is_interrupted() ||
           in_python([&] { return static_cast<bool>(nb::bool_(call_back.get()(token))); });
  };
}

std::function<void(std::int64_t)> listener_of(std::optional<Token> token) {
  if (!token) {
    return {};
  }
  return [token = *token](std::int64_t news) { in_python([&] { call_back.get()(token, news); }); };
}

}  // namespace foretick::python
