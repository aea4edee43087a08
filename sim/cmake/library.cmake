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

# foretick_add_library(NAME SOURCE...) makes the static library foretick_NAME, which code that uses
# internals links, and foretick::NAME, which is what users get. That is the same library or, with
# BUILD_SHARED_LIBS, a shared one of the same objects. Give its links with foretick_link_library.
function(foretick_add_library name)
  set(archive foretick_${name})
  add_library(${archive} STATIC ${ARGN})
  set_target_properties(${archive} PROPERTIES
    POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
  # Link-time optimisation would compile this code again, together with a host's.
  target_compile_options(${archive} PRIVATE -fno-semantic-interposition -fno-lto)

  set(public ${archive})
  if(BUILD_SHARED_LIBS)
    set(public ${archive}_shared)
    set(exports ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/exports.map)
    add_library(${public} SHARED $<TARGET_OBJECTS:${archive}>)
    add_dependencies(${public} ${archive})
    target_link_options(${public} PRIVATE LINKER:--version-script=${exports})
    # The API is promised as source and not as ABI, so each release has a soname of its own.
    set_target_properties(${public} PROPERTIES
      OUTPUT_NAME ${archive} VERSION ${PROJECT_VERSION} LINKER_LANGUAGE CXX LINK_DEPENDS ${exports})
  endif()

  add_library(foretick::${name} ALIAS ${public})
  foreach(target IN ITEMS ${archive} ${public})
    target_compile_features(${target} PUBLIC cxx_std_20)
    target_include_directories(${target} PUBLIC
      $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
  endforeach()
endfunction()

# foretick_link_library(NAME LIBRARY...) links both forms of a library to others' libraries.
function(foretick_link_library name)
  target_link_libraries(foretick_${name} PRIVATE ${ARGN})
  if(BUILD_SHARED_LIBS)
    target_link_libraries(foretick_${name}_shared PRIVATE ${ARGN})
  endif()
endfunction()
