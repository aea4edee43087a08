# What reading scenes needs of others' libraries, compiled from the sources in FORETICK_SOURCES.

include(${root}/.dev/protobuf/sources.cmake)
set(protobuf_folder ${FORETICK_SOURCES}/protobuf/src)
foretick_protobuf_sources(protobuf_files ${protobuf_folder})
add_library(protobuf STATIC ${protobuf_files})
target_include_directories(protobuf SYSTEM PUBLIC ${protobuf_folder})
# Its checks name their files, which would put the builder's folders into the package.
target_compile_options(protobuf PRIVATE -w -Oz PUBLIC -fmacro-prefix-map=${protobuf_folder}/=)
# As one unit it compiles several times as fast. Some of its files leave their macros defined.
set_target_properties(protobuf PROPERTIES CXX_STANDARD 14 UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0
  UNITY_BUILD_CODE_AFTER_INCLUDE
  "#ifdef PROTOBUF_NAMESPACE\n#include <google/protobuf/port_undef.inc>\n#endif")
list(FILTER protobuf_files INCLUDE REGEX "(dynamic_message|extension_set_heavy).cc$")
set_source_files_properties(${protobuf_files} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)  # Names clash.

set(zlib_files adler32 crc32 inffast inflate inftrees zutil)
list(TRANSFORM zlib_files REPLACE ".+" "${FORETICK_SOURCES}/zlib/\\0.c")
add_library(zlib STATIC ${zlib_files})
target_include_directories(zlib SYSTEM PUBLIC ${FORETICK_SOURCES}/zlib)
target_compile_options(zlib PRIVATE -w -Oz)

set(png_folder ${FORETICK_SOURCES}/libpng1.6)
set(png_files png pngerror pngget pngmem pngread pngrio pngrtran pngrutil pngset pngtrans)
list(TRANSFORM png_files REPLACE ".+" "${png_folder}/\\0.c")
configure_file(${png_folder}/scripts/pnglibconf.h.prebuilt png/pnglibconf.h COPYONLY)
add_library(png STATIC ${png_files})
target_include_directories(png SYSTEM PUBLIC ${png_folder} ${CMAKE_CURRENT_BINARY_DIR}/png)
target_compile_options(png PRIVATE -w -Oz)
target_link_libraries(png PRIVATE zlib)
