#pragma once

#include "bridge.hpp"

namespace foretick::python {

void bind_space(nb::module_& module);

}  // namespace foretick::python
