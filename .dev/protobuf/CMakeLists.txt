# The part of libprotobuf that foretick::io calls. It is mostly one unit, since protobuf's own
# build spends minutes on reading the same headers.
cmake_minimum_required(VERSION 3.25)
project(protobuf LANGUAGES CXX)

file(GLOB folder ${SOURCES}/protobuf-*/src)
set(files
  any any_lite arena arenastring arenaz_sampler descriptor descriptor.pb descriptor_database
  dynamic_message extension_set extension_set_heavy generated_enum_util generated_message_bases
  generated_message_reflection generated_message_util implicit_weak_message inlined_string_field
  map map_field message message_lite parse_context reflection_ops repeated_field repeated_ptr_field
  text_format unknown_field_set wire_format wire_format_lite
  io/coded_stream io/io_win32 io/strtod io/tokenizer io/zero_copy_stream io/zero_copy_stream_impl
  io/zero_copy_stream_impl_lite
  stubs/common stubs/int128 stubs/status stubs/stringpiece stubs/stringprintf
  stubs/structurally_valid stubs/strutil stubs/substitute)
list(TRANSFORM files REPLACE ".+" "${folder}/google/protobuf/\\0.cc")

add_library(protobuf STATIC ${files})
target_include_directories(protobuf PRIVATE ${folder})
target_compile_options(protobuf PRIVATE -O1)
set_target_properties(protobuf PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
# These leave macros behind, or have private names that others have too.
list(FILTER files INCLUDE REGEX
  "io_win32|stubs/common|arenaz_sampler|inlined_string|set_heavy|message_reflection")
set_source_files_properties(${files} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

install(TARGETS protobuf)
install(DIRECTORY ${folder}/google TYPE INCLUDE FILES_MATCHING REGEX "\\.(h|inc)$")
