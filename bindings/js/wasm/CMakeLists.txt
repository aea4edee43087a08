# The package's WebAssembly, for emscripten. `./dev npm` configures and builds it.

cmake_minimum_required(VERSION 3.25)
cmake_path(SET root NORMALIZE ${CMAKE_CURRENT_SOURCE_DIR}/../../..)
file(STRINGS ${root}/CMakeLists.txt declaration REGEX "^project")
string(REGEX MATCH "[0-9.]+" version "${declaration}")
project(foretick_wasm VERSION ${version} LANGUAGES C CXX)

set(FORETICK_SOURCES "" CACHE PATH "Holds the sources of protobuf, zlib and libpng1.6")
set(FORETICK_WASM_OPT wasm-opt CACHE FILEPATH "Binaryen's optimiser")
set(FORETICK_GAME "" CACHE STRING "The target for an engine with a game's rules compiled in")
set(FORETICK_RULES "" CACHE STRING "The sources and flags of those rules")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
include(${root}/sim/cmake/library.cmake)
add_compile_options(-msimd128 -fwasm-exceptions -DNDEBUG ${foretick_float_flags})

# foretick_borrow_headers(TARGET FOLDER HEADER) gives one folder of the host's headers, and not the
# host's C library that lies beside it.
function(foretick_borrow_headers target folder header)
  find_path(${target}_parent ${folder}/${header} PATHS /usr/include /usr/local/include
            PATH_SUFFIXES eigen3 NO_CMAKE_FIND_ROOT_PATH REQUIRED)
  set(links ${CMAKE_CURRENT_BINARY_DIR}/borrowed)
  file(MAKE_DIRECTORY ${links})
  file(CREATE_LINK ${${target}_parent}/${folder} ${links}/${folder} SYMBOLIC)
  add_library(${target} INTERFACE)
  target_include_directories(${target} SYSTEM INTERFACE ${links})
endfunction()

# foretick_add_module(NAME EXPORTS OBJECT...) links NAME.wasm, which needs none of emscripten's
# JavaScript.
function(foretick_add_module name exports)
  add_executable(${name} ${ARGN})
  set_target_properties(${name} PROPERTIES SUFFIX .wasm LINKER_LANGUAGE CXX)
  list(TRANSFORM exports PREPEND LINKER:--export-if-defined=)
  target_link_options(${name} PRIVATE ${exports} -O1 -msimd128 -fwasm-exceptions --no-entry
    -sEXPORTED_FUNCTIONS=_calloc,_free LINKER:--wrap=emscripten_resize_heap
    -sAUTO_JS_LIBRARIES=0 -sAUTO_NATIVE_LIBRARIES=0 -Wl,-mllvm,-enable-merge-functions
    -sALLOW_MEMORY_GROWTH -sINITIAL_HEAP=1MB -sMAXIMUM_MEMORY=2GB
    # With the stack below the data, an overflow traps and does not overwrite.
    -sSTACK_SIZE=2MB LINKER:--stack-first)

  # At -Oz, emscripten would also drop each export that its own JavaScript does not use.
  set(features bulk-memory exception-handling multivalue mutable-globals nontrapping-float-to-int
    reference-types sign-ext simd)
  list(TRANSFORM features PREPEND --enable-)
  add_custom_command(TARGET ${name} POST_BUILD
    COMMAND ${FORETICK_WASM_OPT} ${features} -Oz --low-memory-unused --zero-filled-memory
            ${name}.wasm -o ${name}.wasm)
endfunction()

include(engine.cmake)
include(libraries.cmake)
include(files.cmake)
