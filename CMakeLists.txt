cmake_minimum_required(VERSION 3.25)
project(foretick VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "A deterministic 2D engine that predicts where every entity will be")

option(FORETICK_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})

if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_CXX_EXTENSIONS OFF)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion)
endif()

add_subdirectory(sim)

if(FORETICK_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
