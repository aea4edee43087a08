# Alone, these build against an installed Foretick, with no C++ compiler.
if(NOT TARGET foretick::c)
  cmake_minimum_required(VERSION 3.25)
  project(foretick_c_examples LANGUAGES C)
  find_package(foretick REQUIRED COMPONENTS c)
endif()

foreach(example IN ITEMS cannon run_scene)
  add_executable(${example} ${example}.c)
  target_link_libraries(${example} PRIVATE foretick::c)
  set_target_properties(${example} PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
endforeach()

if(FORETICK_BUILD_TESTS)
  add_test(NAME Example.cannon COMMAND cannon)
endif()
