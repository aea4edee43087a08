#pragma once

/// Marks what a shared library exports. All else is compiled hidden. On Windows the C++ libraries
/// are always static.
#if defined(_WIN32)
#define FORETICK_API
#else
#define FORETICK_API __attribute__((visibility("default")))
#endif
