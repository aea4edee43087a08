#pragma once

// What src/wasm/engine.js gives to a module.

#include <cstddef>
#include <cstdint>

#include "foretick/foretick.h"

#define FORETICK_IMPORT(name) __attribute__((import_module("foretick"), import_name(#name)))

namespace foretick::js {

/// Milliseconds since some fixed time.
FORETICK_IMPORT(now) double now();

FORETICK_IMPORT(behave) ft_status behave(void* callback, ft_context* context);
FORETICK_IMPORT(stop) ft_bool stop(void* callback);

/// The file of that name, until the present call ends. Null with a size of 0 if there is none, and
/// with another if there is no memory for it.
FORETICK_IMPORT(image) const char* image(const char* name, std::size_t* size);

}  // namespace foretick::js
