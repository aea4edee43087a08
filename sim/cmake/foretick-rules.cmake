# Installed with the package, so that a game's rules are compiled as the engine is.

# Fused multiply-adds round differently, and the auto-vectoriser makes them even with contraction
# off. Vector code is written by hand with Highway.
if(NOT MSVC)
  set(_foretick_flags -fno-fast-math -ffp-contract=off -fno-tree-vectorize -fno-math-errno)
elseif(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  set(_foretick_flags /fp:precise /clang:-ffp-contract=off /clang:-fno-vectorize)
else()
  set(_foretick_flags /fp:precise)  # Since Visual Studio 2022, this fuses nothing.
endif()
set(foretick_float_flags ${_foretick_flags}
    CACHE INTERNAL "What gives the same bits on every machine")

# foretick_add_rules(NAME SOURCE...) compiles a game's rules once, for two targets:
#
#   NAME          a static library, for its client
#   NAME_plugin   the file NAME.so, for `foretick --plugin`; only on Linux
function(foretick_add_rules name)
  set(objects ${name}_objects)
  add_library(${objects} OBJECT ${ARGN})
  set_target_properties(${objects} PROPERTIES
    POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
  target_compile_features(${objects} PRIVATE cxx_std_20)
  target_include_directories(${objects} PRIVATE
    $<TARGET_PROPERTY:foretick::sim,INTERFACE_INCLUDE_DIRECTORIES>
    $<TARGET_PROPERTY:${name},INCLUDE_DIRECTORIES>)
  target_compile_definitions(${objects} PRIVATE $<TARGET_PROPERTY:${name},COMPILE_DEFINITIONS>)
  # Optimised in every build: for a call that is not inlined, the linker may take the client's copy
  # of an inline function, which was compiled with other flags.
  if(MSVC)
    # Its debug builds' run-time checks cannot be optimised.
    target_compile_options(${objects} PRIVATE /GL- ${foretick_float_flags})
  else()
    target_compile_options(${objects} PRIVATE -O2 -fno-lto ${foretick_float_flags})
  endif()

  add_library(${name} STATIC $<TARGET_OBJECTS:${objects}>)
  target_link_libraries(${name} PUBLIC foretick::sim)

  if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    # It links no engine: the program that loads it has one.
    add_library(${name}_plugin MODULE $<TARGET_OBJECTS:${objects}>)
    set_target_properties(${name}_plugin PROPERTIES OUTPUT_NAME ${name} PREFIX "")
    target_link_options(${name}_plugin PRIVATE -fno-fast-math)
  endif()
endfunction()
