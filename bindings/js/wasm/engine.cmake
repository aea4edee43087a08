# The engine, on one thread, with Highway's kernels for WebAssembly's SIMD alone.

foretick_borrow_headers(highway_headers hwy highway.h)
foretick_borrow_headers(eigen_headers Eigen Core)

# Without sizes to pass to `delete`, more instances of a template are alike, and become one.
set(small -flto -fno-sized-deallocation -fno-c++-static-destructors "SHELL:-Xclang -fmerge-functions")

# foretick_add_engine_part(NAME OPTIMISATION SOURCE...)
function(foretick_add_engine_part name optimisation)
  add_library(${name} OBJECT ${ARGN})
  foretick_compile_by_folder(${name} ${ARGN})
  target_include_directories(${name} PRIVATE ${root}/sim/include ${root}/sim/src)
  target_link_libraries(${name} PRIVATE highway_headers eigen_headers)
  target_compile_definitions(${name} PRIVATE HWY_COMPILE_ONLY_STATIC EIGEN_DONT_VECTORIZE)
  target_compile_options(${name} PRIVATE ${optimisation} ${small})
endfunction()

# A page downloads all of it, so all but the vector kernels is compiled for size alone.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${root}/sim/src/*.cpp)
set(kernels ${sources})
list(FILTER kernels INCLUDE REGEX "/(box_scan|bulk|hinge_kernels|kernels).cpp$")
list(REMOVE_ITEM sources ${kernels})
foretick_add_engine_part(engine_kernels -Os ${kernels})
foretick_add_engine_part(engine_rest -Oz ${sources})

# All of the C API that needs no files, and the additions to it.
file(GLOB sources CONFIGURE_DEPENDS ${root}/bindings/c/src/*.cpp)
add_library(c_api OBJECT ${sources} engine.cpp runtime.cpp)
set_target_properties(c_api PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
set_source_files_properties(engine.cpp runtime.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(c_api PUBLIC ${root}/sim/include ${root}/bindings/c/include
  ${root}/bindings/c/src ${root}/bindings/fields/include)
target_compile_definitions(c_api PRIVATE FORETICK_VERSION="${PROJECT_VERSION}")
target_compile_options(c_api PRIVATE -Oz ${small})

set(exports "")
foreach(header IN ITEMS ${root}/bindings/c/include/foretick/foretick.h additions.h)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
  file(READ ${header} text)
  string(REGEX MATCHALL "\nFT_API [^(]+" functions "${text}")
  list(TRANSFORM functions REPLACE ".* " "")
  list(APPEND exports ${functions})
endforeach()

# foretick_add_engine(NAME [OBJECT_LIBRARY]...) first merges the functions that are alike. The linker
# would inline each into its one caller before it looked for those, which takes a tenth more bytes.
function(foretick_add_engine name)
  set(parts engine_kernels engine_rest c_api ${ARGN})
  list(TRANSFORM parts REPLACE ".+" "$<TARGET_OBJECTS:\\0>" OUTPUT_VARIABLE objects)
  add_custom_command(
    OUTPUT ${name}.o
    COMMAND llvm-link ${objects} -o ${name}.bc
    COMMAND opt "-passes=internalize,globaldce,function(simplifycfg),mergefunc,globaldce"
            -internalize-public-api-list=ft_*,__wrap_*,clock_gettime ${name}.bc -o ${name}.o
    DEPENDS ${objects} COMMAND_EXPAND_LISTS VERBATIM)
  foretick_add_module(${name} "${exports}" ${CMAKE_CURRENT_BINARY_DIR}/${name}.o)
endfunction()

foretick_add_engine(foretick)

# Each game has a target of its own name, so that making one does not undo another.
if(FORETICK_GAME)
  set(game ${FORETICK_GAME})
  set(flags ${FORETICK_RULES})
  list(FILTER flags INCLUDE REGEX "^-")
  list(FILTER FORETICK_RULES EXCLUDE REGEX "^-")
  add_library(${game}-rules OBJECT ${FORETICK_RULES})
  target_include_directories(${game}-rules PRIVATE ${root}/sim/include)
  target_compile_options(${game}-rules PRIVATE
    -O2 -flto --include=${CMAKE_CURRENT_SOURCE_DIR}/plugin_entry.hpp ${flags})
  foretick_add_engine(${game} ${game}-rules)
endif()
