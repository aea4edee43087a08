#pragma once

// FORETICK_THREAD_SCRATCH(Type, name) declares a variable that a thread keeps from call to call,
// only to spare allocations. Use it for every `thread_local` that has a destructor.

#if defined(__MINGW32__) && !defined(__clang__)

#include <cxxabi.h>

extern "C" void* __dso_handle;

namespace foretick::detail {

/// mingw's g++ frees a thread's variables before it destroys them, so this one is on the heap.
template <class T>
T& make_until_thread_ends() {
  T* const made = new T();
  const auto destroy = [](void* object) { delete static_cast<T*>(object); };
  abi::__cxa_thread_atexit(destroy, made, &__dso_handle);
  return *made;
}

}  // namespace foretick::detail

#define FORETICK_THREAD_SCRATCH(Type, name) \
  thread_local Type& name = ::foretick::detail::make_until_thread_ends<Type>()

#else

#define FORETICK_THREAD_SCRATCH(Type, name) thread_local Type name

#endif
