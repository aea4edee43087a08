# What reading scenes needs of others' libraries, compiled from the sources in FORETICK_SOURCES.

set(protobuf_folder ${FORETICK_SOURCES}/protobuf/src)
set(protobuf_files
  any any_lite arena arenastring arenaz_sampler descriptor descriptor.pb descriptor_database
  dynamic_message extension_set extension_set_heavy generated_enum_util generated_message_bases
  generated_message_reflection generated_message_util implicit_weak_message inlined_string_field
  map map_field message message_lite parse_context reflection_ops repeated_field repeated_ptr_field
  text_format unknown_field_set wire_format wire_format_lite
  io/coded_stream io/strtod io/tokenizer io/zero_copy_stream io/zero_copy_stream_impl
  io/zero_copy_stream_impl_lite
  stubs/common stubs/int128 stubs/status stubs/stringpiece stubs/stringprintf
  stubs/structurally_valid stubs/strutil stubs/substitute)
list(TRANSFORM protobuf_files REPLACE ".+" "${protobuf_folder}/google/protobuf/\\0.cc")
add_library(protobuf STATIC ${protobuf_files})
target_include_directories(protobuf SYSTEM PUBLIC ${protobuf_folder})
target_compile_options(protobuf PRIVATE -w -Oz)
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
