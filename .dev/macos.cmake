# The toolchain of `./dev macos`: zig's clang, libc++ and linker, under the names that
# .dev/macos.sh gives them.

set(CMAKE_SYSTEM_NAME Darwin)
set(CMAKE_SYSTEM_PROCESSOR arm64)

cmake_path(SET foretick_libraries NORMALIZE ${CMAKE_CURRENT_LIST_DIR}/../build/macos-libraries)
set(CMAKE_C_COMPILER ${foretick_libraries}/bin/cc)
set(CMAKE_CXX_COMPILER ${foretick_libraries}/bin/c++)
set(CMAKE_AR ${foretick_libraries}/bin/ar CACHE FILEPATH "")
set(CMAKE_RANLIB ${foretick_libraries}/bin/ranlib CACHE FILEPATH "")
set(CMAKE_INSTALL_NAME_TOOL false CACHE FILEPATH "CMake insists on one, but nothing calls it")

# The result is never run, so optimising it would only take time.
set(CMAKE_CXX_FLAGS_RELEASE "-O0 -g0 -fno-sanitize=undefined" CACHE STRING "")

include(${CMAKE_CURRENT_LIST_DIR}/cross.cmake)
