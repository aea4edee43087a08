include(${CMAKE_CURRENT_LIST_DIR}/foretick-rules.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/platform.cmake)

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

# foretick_add_library(NAME SOURCE...) compiles the sources once, for two libraries:
#
#   foretick_NAME    a static one with its internals, for the tests and the program
#   foretick::NAME   what users get: static, or shared with BUILD_SHARED_LIBS, and only the API
#
# A program may link either, but not both.
function(foretick_add_library name)
  set(internal foretick_${name})
  add_library(${internal} STATIC ${ARGN})
  set_target_properties(${internal} PROPERTIES OUTPUT_NAME ${internal}_internal
    POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
  target_compile_options(${internal} PRIVATE ${foretick_library_flags})

  set(public foretick_${name}_public)
  set(objects $<TARGET_OBJECTS:${internal}>)
  set(exports ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/exports.map)
  if(BUILD_SHARED_LIBS)
    add_library(${public} SHARED ${objects})
    if(foretick_elf)
      target_link_options(${public} PRIVATE LINKER:--version-script=${exports})
    endif()
    # The API is promised as source and not as ABI, so each release has a soname of its own.
    set_target_properties(${public} PROPERTIES
      VERSION ${PROJECT_VERSION} LINK_DEPENDS ${exports} INSTALL_RPATH ${foretick_own_folder})
  elseif(foretick_elf)
    set(seal ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/seal.sh)
    add_custom_command(
      OUTPUT ${internal}.o
      COMMAND sh ${seal} ${CMAKE_LINKER} ${CMAKE_NM} ${CMAKE_OBJCOPY} ${exports} ${internal}.o
              ${objects}
      DEPENDS ${objects} ${seal} ${exports}
      COMMENT "Sealing foretick::${name}" COMMAND_EXPAND_LISTS VERBATIM)
    add_library(${public} STATIC ${CMAKE_CURRENT_BINARY_DIR}/${internal}.o)
  else()
    add_library(${public} STATIC ${objects})
  endif()
  add_dependencies(${public} ${internal})
  add_library(foretick::${name} ALIAS ${public})
  set_target_properties(${public} PROPERTIES
    OUTPUT_NAME ${internal} EXPORT_NAME ${name} LINKER_LANGUAGE CXX)

  foreach(target IN ITEMS ${internal} ${public})
    target_compile_features(${target} PUBLIC cxx_std_20)
    target_include_directories(${target} PUBLIC
      $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
  endforeach()
endfunction()

# foretick_link_library(NAME LIBRARY...) links both forms of a library to others' libraries.
function(foretick_link_library name)
  target_link_libraries(foretick_${name} PRIVATE ${ARGN})
  target_link_libraries(foretick_${name}_public PRIVATE ${ARGN})
endfunction()
