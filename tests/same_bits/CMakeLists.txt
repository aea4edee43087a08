# Built alone, this is a host that has Foretick as a subproject and passes its own flags down.
if(NOT TARGET foretick::sim)
  cmake_minimum_required(VERSION 3.25)
  project(foretick_same_bits LANGUAGES CXX)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  add_subdirectory(../.. foretick)
endif()

find_package(Eigen3 REQUIRED NO_MODULE)
find_package(hwy REQUIRED)

# The scenes are the input, which must be the same everywhere.
add_library(same_bits_input OBJECT scenes.cpp)
target_include_directories(same_bits_input PUBLIC .. ../sim)
if(MSVC)
  target_compile_options(same_bits_input PRIVATE /fp:precise)
elseif(MINGW)  # Unoptimised, it would call mingw's sqrt, which rounds twice.
  target_compile_options(same_bits_input PRIVATE -Og ${foretick_float_flags})
else()
  target_compile_options(same_bits_input PRIVATE -O0 -fno-fast-math -ffp-contract=off)
endif()
target_link_libraries(same_bits_input PUBLIC foretick::sim)

# The host comes first, so the linker prefers its copies of inline functions.
add_executable(same_bits host.cpp)
target_link_libraries(same_bits PRIVATE same_bits_input Eigen3::Eigen hwy::hwy)
# So that it tries the vector targets that the engine has.
target_compile_definitions(same_bits PRIVATE
  $<TARGET_PROPERTY:foretick_sim_internals,INTERFACE_COMPILE_DEFINITIONS>)

# The target same_bits_scenes fills the build's folder same-bits-scenes, for the bindings' tests.
if(TARGET foretick)
  add_executable(write_scenes write_scenes.cpp)
  target_link_libraries(write_scenes PRIVATE same_bits_input foretick::io)
  foretick_add_rules(same_bits_rules rules.cpp)
  target_include_directories(same_bits_rules PRIVATE ../sim)

  set(folder ${CMAKE_BINARY_DIR}/same-bits-scenes)
  add_custom_command(
    OUTPUT ${folder}/hashes.txt
    COMMAND ${CMAKE_COMMAND} -DFOLDER=${folder} -DWRITER=$<TARGET_FILE:write_scenes>
            -DRULES=$<TARGET_FILE:same_bits_rules_plugin> -DPROGRAM=$<TARGET_FILE:foretick>
            -P ${CMAKE_CURRENT_SOURCE_DIR}/hash_scenes.cmake
    DEPENDS write_scenes same_bits_rules_plugin foretick hash_scenes.cmake
    COMMENT "Hashing the scenes of same-bits")
  add_custom_target(same_bits_scenes DEPENDS ${folder}/hashes.txt)
endif()
