#pragma once

// How the engine's threads live with the interpreter: its lock, Ctrl+C, and its exit.

#include <functional>

#include "bridge.hpp"

namespace foretick::python {

/// Spans each call from Python. While the interpreter ends, it kills any other thread that asks for
/// its lock, which C++ frames do not survive. So its exit waits for all visits, and a thread that
/// then starts one gets `SystemExit`.
class Visit {
 public:
  Visit();
  ~Visit();
  Visit(const Visit&) = delete;
  Visit& operator=(const Visit&) = delete;
};

/// Spans each call from the engine to Python, on any thread, and holds the interpreter's lock.
class Callback {
 public:
  Callback();
  ~Callback();
  Callback(const Callback&) = delete;
  Callback& operator=(const Callback&) = delete;

 private:
  PyGILState_STATE lock_;
};

/// For every stop check: whether Ctrl+C or the interpreter's exit is waiting to be dealt with.
bool is_interrupted();

/// Runs `work` without the interpreter's lock. If an interruption cancels it, Python's signal
/// handlers run, and unless they raise it starts again: a cancelled call has changed nothing.
/// Throws inside a `Callback`, which could otherwise wait for its own caller.
void run_interruptibly(const std::function<void()>& work);

/// Notes which thread gets signals, and asks to hear of forks and of the exit.
void watch_interpreter();

}  // namespace foretick::python
