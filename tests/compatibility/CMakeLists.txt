# Uses the libraries as any other program does, so it also builds alone, against an installation.
if(NOT TARGET foretick::io)
  cmake_minimum_required(VERSION 3.25)
  project(foretick_compatibility LANGUAGES CXX)
  find_package(foretick REQUIRED COMPONENTS io)
  find_package(GTest REQUIRED)
  include(GoogleTest)
endif()

find_package(Eigen3 REQUIRED NO_MODULE)

file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
add_executable(compatibility_tests ${sources})
target_link_libraries(compatibility_tests PRIVATE Eigen3::Eigen GTest::gtest_main)
set_target_properties(compatibility_tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
gtest_discover_tests(compatibility_tests DISCOVERY_MODE PRE_TEST)

add_executable(record_revision EXCLUDE_FROM_ALL record_revision.cpp)

foreach(target IN ITEMS compatibility_tests record_revision)
  target_link_libraries(${target} PRIVATE foretick::io)
  target_include_directories(${target} PRIVATE ..)
  target_compile_options(${target} PRIVATE -O0)
  target_compile_definitions(${target} PRIVATE FORETICK_STORED_DIR="${CMAKE_CURRENT_SOURCE_DIR}")
endforeach()
