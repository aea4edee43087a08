cmake_minimum_required(VERSION 3.25)
project(foretick VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "A deterministic 2D engine that predicts where every entity will be")

option(FORETICK_BUILD_IO "Build foretick::io, which needs protobuf" ${PROJECT_IS_TOP_LEVEL})
option(FORETICK_BUILD_PROGRAM "Build the foretick program, and foretick::io" ${PROJECT_IS_TOP_LEVEL})
option(FORETICK_BUILD_EXAMPLES "Build the C++ examples" ${PROJECT_IS_TOP_LEVEL})
option(FORETICK_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(FORETICK_BUILD_BENCH "Build the benchmarks, which need Chipmunk and CGAL" OFF)

if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_CXX_EXTENSIONS OFF)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion)
endif()

if(FORETICK_BUILD_TESTS)
  enable_testing()
endif()

# Compiles each folder of SOURCES as one unit, which inlines across its files and takes a third of
# the time. Highway's kernels include themselves once for each vector target, so they stay apart.
function(foretick_compile_by_folder target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  foreach(source IN LISTS ARGN)
    file(STRINGS ${source} dispatches REGEX "hwy/foreach_target")
    if(NOT dispatches)
      cmake_path(GET source PARENT_PATH folder)
      cmake_path(GET folder FILENAME group)
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endif()
  endforeach()
endfunction()

add_subdirectory(sim)

if(FORETICK_BUILD_IO OR FORETICK_BUILD_PROGRAM)
  add_subdirectory(proto)
endif()

if(FORETICK_BUILD_PROGRAM)
  add_subdirectory(server)
endif()

if(FORETICK_BUILD_EXAMPLES)
  add_subdirectory(examples)
endif()

if(FORETICK_BUILD_TESTS)
  add_subdirectory(tests)
endif()

if(FORETICK_BUILD_BENCH)
  add_subdirectory(tests/bench)
endif()
