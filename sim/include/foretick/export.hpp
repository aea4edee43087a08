#pragma once

/// Marks what a shared library exports. All else is compiled hidden.
#define FORETICK_API __attribute__((visibility("default")))
