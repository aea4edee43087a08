find_package(Boost 1.74 CONFIG REQUIRED)
find_package(Protobuf 3.15 REQUIRED)
find_package(PNG 1.6 REQUIRED)
find_package(pugixml REQUIRED)
find_path(RAPIDJSON_INCLUDE_DIR rapidjson/reader.h REQUIRED)  # Its package has no target.
find_package(ZLIB REQUIRED)
find_package(zstd REQUIRED)
set(zstd_library zstd::libzstd_shared)
if(NOT TARGET ${zstd_library})
  set(zstd_library zstd::libzstd_static)
endif()

file(GLOB schemas CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} foretick/v1/*.proto)
set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)
list(TRANSFORM schemas REPLACE "(.+)\\.proto" "${generated}/\\1.pb.h" OUTPUT_VARIABLE headers)
list(TRANSFORM schemas REPLACE "(.+)\\.proto" "${generated}/\\1.pb.cc" OUTPUT_VARIABLE messages)
file(MAKE_DIRECTORY ${generated})
add_custom_command(
  OUTPUT ${headers} ${messages}
  COMMAND protobuf::protoc --proto_path=. --cpp_out=${generated} ${schemas}
  DEPENDS ${schemas}
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  COMMENT "Generating the foretick.v1 messages")
add_custom_target(foretick_generate_messages DEPENDS ${headers} ${messages})
# Generated code is not ours to mend, and higher optimisation only makes it slow to compile.
set_source_files_properties(${messages} PROPERTIES
  COMPILE_OPTIONS "-w;$<$<CONFIG:Release,RelWithDebInfo>:-O1>")

# What any file that uses the messages or include/foretick/wire is compiled with.
add_library(foretick_wire INTERFACE)
target_include_directories(foretick_wire SYSTEM INTERFACE ${generated} ${RAPIDJSON_INCLUDE_DIR})
target_link_libraries(foretick_wire INTERFACE protobuf::libprotobuf)
add_dependencies(foretick_wire foretick_generate_messages)

# For the library itself, and for tests of its parts.
add_library(foretick_io_internals INTERFACE)
target_include_directories(foretick_io_internals INTERFACE ${CMAKE_CURRENT_SOURCE_DIR}/src)
target_link_libraries(foretick_io_internals INTERFACE foretick_wire)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
foretick_add_library(io ${sources} ${messages})
foretick_compile_by_folder(foretick_io ${sources})
target_compile_options(foretick_io PRIVATE ${foretick_float_flags})
foretick_link_library(io
  protobuf::libprotobuf PNG::PNG pugixml::pugixml ZLIB::ZLIB ${zstd_library} ${CMAKE_DL_LIBS})
target_link_libraries(foretick_io
  PUBLIC foretick_sim
  PRIVATE foretick_io_internals Boost::headers)
if(APPLE)
  find_package(FastFloat REQUIRED)  # See src/text/number.hpp.
  target_link_libraries(foretick_io PRIVATE FastFloat::fast_float)
endif()
target_link_libraries(foretick_io_public PUBLIC foretick::sim)
