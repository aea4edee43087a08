#pragma once

/// Whether to use the builtins and vector types of g++ and clang, which MSVC lacks. Defined as 0,
/// it makes those compilers build what MSVC would.
#if !defined(FORETICK_GNU_EXTENSIONS)
#if defined(__GNUC__) || defined(__clang__)
#define FORETICK_GNU_EXTENSIONS 1
#else
#define FORETICK_GNU_EXTENSIONS 0
#endif
#endif
