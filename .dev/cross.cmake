# Makes a toolchain find libraries only in the folder `foretick_libraries`, which .dev/cross.sh fills.

list(PREPEND CMAKE_FIND_ROOT_PATH ${foretick_libraries})
file(GLOB foretick_header_packages ${foretick_libraries}/usr/lib/*-linux-gnu/cmake)
set(CMAKE_PREFIX_PATH /usr ${foretick_header_packages})
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
