# foretick::c is always shared, and holds the engine and foretick::io: other languages load one
# file, and a C program needs no C++ linker.

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
add_library(foretick_c_objects OBJECT ${sources})
set_target_properties(foretick_c_objects PROPERTIES
  POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON
  UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_include_directories(foretick_c_objects PUBLIC include PRIVATE src)
target_compile_definitions(foretick_c_objects PRIVATE
  FT_BUILDING FORETICK_VERSION="${PROJECT_VERSION}")
# Copying fields gains nothing from more optimisation, and would take long to compile.
target_compile_options(foretick_c_objects PRIVATE
  ${foretick_float_flags} $<$<CONFIG:Release,RelWithDebInfo>:-O1>)
target_link_libraries(foretick_c_objects PUBLIC foretick_io PRIVATE foretick_fields)

# All of the engine's objects, since a plug-in may call what the C API does not.
add_library(foretick_c SHARED $<TARGET_OBJECTS:foretick_c_objects> $<TARGET_OBJECTS:foretick_sim>)
add_library(foretick::c ALIAS foretick_c)
target_link_libraries(foretick_c PRIVATE foretick_io)
target_include_directories(foretick_c PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
# Every release keeps the ABI, and so the soname.
set_target_properties(foretick_c PROPERTIES
  EXPORT_NAME c VERSION ${PROJECT_VERSION} SOVERSION 0 LINKER_LANGUAGE CXX)

set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  # It calls its own engine, even in a program that links another. It stays loaded, since worker
  # threads and plug-ins may still run its code.
  target_link_options(foretick_c PRIVATE
    LINKER:--version-script=${exports} LINKER:-Bsymbolic-functions LINKER:-z,nodelete)
  set_target_properties(foretick_c PROPERTIES LINK_DEPENDS ${exports})
elseif(WIN32)
  target_sources(foretick_c PRIVATE windows/stay_loaded.cpp)
  set_target_properties(foretick_c PROPERTIES PREFIX "")  # As .NET looks for it.
  if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # The C++ API too, for rules that a program links.
    target_link_options(foretick_c PRIVATE
      LINKER:--export-all-symbols LINKER:--version-script=${exports})
  endif()
endif()
