#include "methods.hpp"

#include "interpreter.hpp"

namespace foretick::python {

void define(nb::handle scope, const char* name, std::size_t arity, Body body) {
  const auto method = [arity, body = std::move(body)](nb::handle self, const nb::args& arguments) {
    const Visit visit;
    try {
      if (arguments.size() != arity) {
        throw WrongType("", "takes " + std::to_string(arity) + " arguments");
      }
      return body(self, arguments);
    } catch (...) {
      rethrow_for_python();
    }
  };

  if (nb::isinstance<nb::module_>(scope)) {
    const auto function = [method](const nb::args& given) { return method(nb::none(), given); };
    nb::cpp_function_def(function, nb::scope(scope), nb::name(name));
  } else {
    nb::cpp_function_def(method, nb::scope(scope), nb::name(name), nb::is_method());
  }
}

void run_released(const Work& work) {
  const nb::gil_scoped_release released;
  work();
}

}  // namespace foretick::python
