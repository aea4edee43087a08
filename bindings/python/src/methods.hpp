#pragma once

// Makes C++ functions into Python's. Each reads its arguments, does its work, and writes its
// result, in that order. So no Python runs while the work holds a lock.
//
// They take arguments by position. The package gives them keywords, defaults and docstrings.

#include <functional>
#include <tuple>
#include <type_traits>
#include <vector>

#include "reader.hpp"
#include "writer.hpp"

namespace foretick::python {

/// Of the arguments, for errors. One whose fields are the caller's own keywords has none: "".
using Names = std::vector<const char*>;

using Work = std::function<void()>;
using Body = std::function<nb::object(nb::handle self, const nb::args& arguments)>;

/// Adds a method to a class, or a function to the module, whose `self` is then None.
void define(nb::handle scope, const char* name, std::size_t arity, Body body);

template <class... Arguments>
auto read_arguments(const nb::args& given, [[maybe_unused]] const Names& names) {
  std::tuple<std::remove_cvref_t<Arguments>...> values;
  [[maybe_unused]] Reader reader;
  [[maybe_unused]] std::size_t i = 0;
  std::apply([&](auto&... value) { ((reader.read_at(names[i], given[i], value), ++i), ...); },
             values);
  return values;
}

/// `run(work)` is to call `work(subject...)`, which calls `function(subject..., arguments...)`.
template <class Result>
nb::object result_of(const auto& run, const auto& function, const auto& arguments) {
  const auto call = [&](auto&... subject) -> Result {
    return std::apply(
        [&](const auto&... values) -> Result {
          return std::invoke(function, subject..., values...);
        },
        arguments);
  };
  if constexpr (std::is_void_v<Result>) {
    run(call);
    return nb::none();
  } else {
    std::optional<std::remove_cvref_t<Result>> result;
    run([&](auto&... subject) { result.emplace(call(subject...)); });
    return Writer::write(*result);
  }
}

/// The methods of one class. `Access::use<Subject>(self, work)` calls `work(subject)` when that is
/// safe, where `Subject` is the type of a function's first parameter, or its class.
template <class Access>
class Methods {
 public:
  explicit Methods(nb::handle type) : type_(type) {}

  template <class Result, class Subject, class... Arguments>
  void add(const char* name, Result (*function)(Subject&, Arguments...), Names names = {}) const {
    add_any<Result, Subject, Arguments...>(name, function, std::move(names));
  }

  template <class Result, class Subject, class... Arguments>
  void add(const char* name, Result (Subject::*member)(Arguments...), Names names = {}) const {
    add_any<Result, Subject, Arguments...>(name, member, std::move(names));
  }

  template <class Result, class Subject, class... Arguments>
  void add(const char* name, Result (Subject::*member)(Arguments...) const,
           Names names = {}) const {
    add_any<Result, const Subject, Arguments...>(name, member, std::move(names));
  }

 private:
  template <class Result, class Subject, class... Arguments>
  void add_any(const char* name, auto function, Names names) const {
    names.resize(sizeof...(Arguments), "");
    define(type_, name, names.size(), [function, names](nb::handle self, const nb::args& given) {
      const auto use = [self](const auto& work) { Access::template use<Subject>(self, work); };
      return result_of<Result>(use, function, read_arguments<Arguments...>(given, names));
    });
  }

  nb::handle type_;
};

/// Runs work that needs no lock, and never calls Python, without the interpreter's.
void run_released(const Work& work);

template <class Result, class... Arguments>
void add_function(nb::module_& module, const char* name, Result (*function)(Arguments...),
                  Names names = {}) {
  names.resize(sizeof...(Arguments), "");
  define(module, name, names.size(), [function, names](nb::handle, const nb::args& given) {
    return result_of<Result>(run_released, function, read_arguments<Arguments...>(given, names));
  });
}

}  // namespace foretick::python
