cmake_minimum_required(VERSION 3.25)
project(foretick VERSION 0.2.0 LANGUAGES CXX
        DESCRIPTION "A deterministic 2D engine that predicts where every entity will be")

option(FORETICK_BUILD_IO "Build foretick::io, which needs protobuf" ${PROJECT_IS_TOP_LEVEL})
option(FORETICK_BUILD_PROGRAM "Build the foretick program, and foretick::io" ${PROJECT_IS_TOP_LEVEL})
option(FORETICK_BUILD_EXAMPLES "Build the C++ examples" ${PROJECT_IS_TOP_LEVEL})
option(FORETICK_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(FORETICK_BUILD_BENCH "Build the benchmarks, which need Chipmunk and CGAL" OFF)
option(FORETICK_BUILD_PYTHON "Build the Python module, which needs nanobind, and foretick::io" OFF)
option(FORETICK_SANITIZE "Test under the address and undefined-behaviour sanitizers" OFF)
option(FORETICK_INSTALL "Add install rules for what is built" ${PROJECT_IS_TOP_LEVEL})

if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_CXX_EXTENSIONS OFF)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  if(NOT MSVC)
    add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion)
  endif()
endif()

if(FORETICK_BUILD_TESTS)
  enable_testing()
endif()

include(sim/cmake/library.cmake)

add_subdirectory(sim)

if(FORETICK_BUILD_IO OR FORETICK_BUILD_PROGRAM OR FORETICK_BUILD_PYTHON)
  add_subdirectory(proto)
  add_subdirectory(bindings)
endif()

if(FORETICK_BUILD_PROGRAM)
  add_subdirectory(server)
endif()

if(FORETICK_BUILD_EXAMPLES)
  enable_language(C)
  add_subdirectory(examples)
endif()

if(FORETICK_BUILD_TESTS)
  add_subdirectory(tests)
endif()

if(FORETICK_BUILD_BENCH)
  add_subdirectory(tests/bench)
endif()

if(FORETICK_INSTALL)
  include(sim/cmake/install.cmake)
endif()
