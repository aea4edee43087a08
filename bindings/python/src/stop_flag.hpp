#pragma once

#include "bridge.hpp"

namespace foretick::python {

/// Adds the class `StopFlag`, and the method `stopped_by` to that of simulations.
void bind_stop_flag(nb::module_& module, nb::handle simulation);

}  // namespace foretick::python
