# The native module, foretick._core. With the package's Python files it is importable from
# python/ in the build folder.

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
  OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(nanobind 2.12 CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
nanobind_add_module(foretick_python NOMINSIZE NB_SUPPRESS_WARNINGS ${sources})
get_target_property(nanobind_library foretick_python LINK_LIBRARIES)
list(FILTER nanobind_library INCLUDE REGEX "^nanobind")
target_compile_options(${nanobind_library} PRIVATE -w -O1)  # It is not ours to mend.
target_link_libraries(foretick_python PRIVATE foretick::io foretick_fields)

# Only the loops that fill arrays are worth the time that optimising takes.
target_compile_options(foretick_python PRIVATE -O1)
set_source_files_properties(src/records.cpp PROPERTIES COMPILE_OPTIONS -O2)

set(package ${PROJECT_BINARY_DIR}/python/foretick)
set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
target_link_options(foretick_python PRIVATE
  LINKER:--version-script=${exports} LINKER:-Bsymbolic-functions)
set_target_properties(foretick_python PROPERTIES
  OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package} LINK_DEPENDS ${exports})

if(SKBUILD)
  install(TARGETS foretick_python DESTINATION foretick)
else()
  file(GLOB modules CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/foretick foretick/*.py)
  file(MAKE_DIRECTORY ${package})
  foreach(module IN LISTS modules)
    file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/foretick/${module} ${package}/${module} SYMBOLIC)
  endforeach()
endif()
