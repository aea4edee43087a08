# The toolchain of `./dev windows`: Debian's mingw-w64, with its zlib.

set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc-posix)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)
set(CMAKE_CROSSCOMPILING_EMULATOR wine)
set(ZLIB_USE_STATIC_LIBS ON)

set(CMAKE_FIND_ROOT_PATH /usr/x86_64-w64-mingw32)
cmake_path(SET foretick_libraries NORMALIZE ${CMAKE_CURRENT_LIST_DIR}/../build/windows-libraries)
include(${CMAKE_CURRENT_LIST_DIR}/cross.cmake)
