# Built alone, this is a host that has Foretick as a subproject and passes its own flags down.
if(NOT TARGET foretick::sim)
  cmake_minimum_required(VERSION 3.25)
  project(foretick_same_bits LANGUAGES CXX)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  add_subdirectory(../.. foretick)
endif()

find_package(Eigen3 REQUIRED NO_MODULE)
find_package(hwy REQUIRED)

# The host comes first, so the linker prefers its copies of inline functions.
add_executable(same_bits host.cpp scenes.cpp)
target_include_directories(same_bits PRIVATE .. ../sim)
target_link_libraries(same_bits PRIVATE foretick::sim Eigen3::Eigen hwy::hwy)
# So that it tries the vector targets that the engine has.
target_compile_definitions(same_bits PRIVATE
  $<TARGET_PROPERTY:foretick_sim_internals,INTERFACE_COMPILE_DEFINITIONS>)
# The scenes are the input, which must be the same everywhere.
set_source_files_properties(scenes.cpp PROPERTIES
  COMPILE_OPTIONS "-O0;-fno-fast-math;-ffp-contract=off")
