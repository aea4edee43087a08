#pragma once

#include <concepts>
#include <type_traits>
#include <utility>

namespace foretick::detail {

template <class Signature>
class FunctionRef;

/// A parameter that refers to the caller's function object, without owning or copying it.
template <class Result, class... Args>
class FunctionRef<Result(Args...)> {
 public:
  template <class Function>
    requires(!std::same_as<Function, FunctionRef> &&
             std::is_invocable_r_v<Result, const Function&, Args...>)
  FunctionRef(const Function& function)
      : function_(&function), call_([](const void* target, Args... args) -> Result {
          return (*static_cast<const Function*>(target))(std::forward<Args>(args)...);
        }) {}

  Result operator()(Args... args) const { return call_(function_, std::forward<Args>(args)...); }

 private:
  const void* function_;
  Result (*call_)(const void*, Args...);
};

}  // namespace foretick::detail
