#include "interpreter.hpp"

#include <pthread.h>

#include <atomic>
#include <chrono>
#include <csignal>
#include <optional>
#include <thread>

#include "foretick/error.hpp"

namespace foretick::python {
namespace {

// The interpreter's lock guards these.
unsigned long main_thread = 0;
std::optional<std::thread::id> exiting_thread;
int visits = 0;

thread_local int own_visits = 0;
thread_local int own_callbacks = 0;

/// Rises when an interruption starts and when it ends, so it is odd during one.
std::atomic<unsigned> interruptions = 0;

void interrupt() { interruptions |= 1U; }

void end_interruption() {
  unsigned seen = interruptions;
  if (seen % 2 == 1) {
    interruptions.compare_exchange_strong(seen, seen + 1);
  }
}

/// Python only notes a signal, for its main thread to act on. That thread may be waiting for the
/// engine's workers, so for the length of a call this puts a handler in front of Python's.
class InterruptWatch {
 public:
  InterruptWatch() {
    sigaction(SIGINT, nullptr, &pythons);
    is_watching = (pythons.sa_flags & SA_SIGINFO) == 0 && pythons.sa_handler != SIG_DFL &&
                  pythons.sa_handler != SIG_IGN;
    if (is_watching) {
      struct sigaction own = pythons;
      own.sa_handler = handle;
      sigaction(SIGINT, &own, nullptr);
    }
  }

  ~InterruptWatch() {
    if (is_watching.exchange(false)) {
      struct sigaction last {};
      sigaction(SIGINT, &pythons, &last);
      if (last.sa_handler != handle) {
        sigaction(SIGINT, &last, nullptr);  // A callback has set one of its own.
      }
    }
    end_interruption();
  }

  InterruptWatch(const InterruptWatch&) = delete;
  InterruptWatch& operator=(const InterruptWatch&) = delete;

 private:
  static void handle(int signal) {
    pythons.sa_handler(signal);
    interrupt();
    if (!is_watching) {
      end_interruption();  // It came on another thread, just as the call ended.
    }
  }

  // Only the main thread watches, and never twice at once.
  static inline struct sigaction pythons {};
  static inline std::atomic<bool> is_watching = false;
};

void run_signal_handlers() {
  if (PyErr_CheckSignals() != 0) {
    throw nb::python_error();
  }
}

void leave_if_exiting() {
  if (exiting_thread && *exiting_thread != std::this_thread::get_id() && own_callbacks == 0) {
    PyErr_SetNone(PyExc_SystemExit);
    throw nb::python_error();
  }
}

void let_others_run() {
  const nb::gil_scoped_release released;
  std::this_thread::sleep_for(std::chrono::milliseconds(1));
}

/// False if an interruption cancelled it.
bool attempt(const std::function<void()>& work) {
  std::optional<InterruptWatch> watch;
  if (PyThread_get_thread_ident() == main_thread) {
    end_interruption();
    watch.emplace();
  }

  const unsigned before = interruptions;
  try {
    const nb::gil_scoped_release released;
    work();
    return true;
  } catch (const Error& error) {
    if (error.code() != ErrorCode::cancelled || (interruptions == before && before % 2 == 0)) {
      throw;
    }
    return false;
  }
}

void end_other_visits() {
  exiting_thread = std::this_thread::get_id();
  while (visits > own_visits) {
    interrupt();
    let_others_run();
    run_signal_handlers();
  }
  end_interruption();
}

void forget_other_threads() {
  main_thread = PyThread_get_thread_ident();
  visits = own_visits;
}

PyGILState_STATE take_interpreter_lock() {
  if (Py_IsInitialized() == 0) {
    throw Error(ErrorCode::cancelled, "", "Python is shutting down");
  }
  return PyGILState_Ensure();
}

}  // namespace

Visit::Visit() {
  leave_if_exiting();
  ++visits;
  ++own_visits;
}

Visit::~Visit() {
  --visits;
  --own_visits;
}

Callback::Callback() : lock_(take_interpreter_lock()) { ++own_callbacks; }

Callback::~Callback() {
  --own_callbacks;
  PyGILState_Release(lock_);
}

bool is_interrupted() { return interruptions.load(std::memory_order_relaxed) % 2 == 1; }

void run_interruptibly(const std::function<void()>& work) {
  if (own_callbacks > 0) {
    throw Error(ErrorCode::invalid_argument, "",
                "a function that the engine calls cannot use a world or a timeline; a behaviour "
                "takes all that it knows from its context");
  }
  while (!attempt(work)) {
    run_signal_handlers();
    leave_if_exiting();
    let_others_run();
  }
}

void watch_interpreter() {
  const nb::object main = nb::module_::import_("threading").attr("main_thread")();
  main_thread = nb::cast<unsigned long>(main.attr("ident"));
  nb::module_::import_("atexit").attr("register")(nb::cpp_function(end_other_visits));
  pthread_atfork(nullptr, nullptr, forget_other_threads);
}

}  // namespace foretick::python
