# The part of libprotobuf that foretick::io calls. It is mostly one unit, since protobuf's own
# build spends minutes on reading the same headers.
cmake_minimum_required(VERSION 3.25)
project(protobuf LANGUAGES CXX)

include(sources.cmake)
file(GLOB folder ${SOURCES}/protobuf-*/src)
foretick_protobuf_sources(files ${folder})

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
