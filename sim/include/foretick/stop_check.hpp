#pragma once

#include <functional>

namespace foretick {

/// True ends the call with Error{cancelled}, and the call then changes nothing.
///
/// It is asked before each tick, and about once a millisecond while a longer tick runs: perhaps on
/// a worker thread, and perhaps by many threads at once. It must not call what it is to stop.
using StopCheck = std::function<bool()>;

}  // namespace foretick
