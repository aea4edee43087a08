# The module for files: the part of foretick::io that needs no file system, and no Tiled map.

foretick_borrow_headers(boost_headers boost version.hpp)
foretick_borrow_headers(fast_float_headers fast_float fast_float.h)
foretick_borrow_headers(rapidjson_headers rapidjson reader.h)
find_program(protoc protoc NO_CMAKE_FIND_ROOT_PATH REQUIRED)

set(schemas command entity joint scene settings shape snapshot)
set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)
list(TRANSFORM schemas REPLACE ".+" "${generated}/foretick/v1/\\0.pb.cc" OUTPUT_VARIABLE messages)
list(TRANSFORM schemas REPLACE ".+" "${root}/proto/foretick/v1/\\0.proto")
file(MAKE_DIRECTORY ${generated})
add_custom_command(
  OUTPUT ${messages}
  COMMAND ${protoc} --proto_path=${root}/proto --cpp_out=${generated} ${schemas}
  DEPENDS ${schemas})

add_library(messages OBJECT ${messages})
target_include_directories(messages SYSTEM PUBLIC ${generated})
target_compile_options(messages PRIVATE -w -Oz)
target_link_libraries(messages PUBLIC protobuf)

set(folders convert image json text wire)
list(TRANSFORM folders REPLACE ".+" "${root}/proto/src/\\0/*.cpp")
file(GLOB sources CONFIGURE_DEPENDS ${folders} ${root}/proto/src/files/s*_file.cpp)
add_library(io OBJECT ${sources} files.cpp given_files.cpp)
foretick_compile_by_folder(io ${sources})
target_include_directories(io PRIVATE ${root}/proto/include ${root}/proto/src)
target_compile_options(io PRIVATE -Oz)
target_link_libraries(io PRIVATE
  c_api messages png zlib boost_headers fast_float_headers rapidjson_headers)
add_dependencies(io messages)

set(exports ft_bitmap_create ft_bitmap_pack ft_bitmap_size ft_bitmap_unpack ft_error_field
  ft_error_message ft_free ft_js_decode_png ft_js_encode_snapshot ft_js_kind ft_js_limit_memory
  ft_js_read_plan ft_js_read_scene)
set(parts io messages c_api engine_rest engine_kernels)
list(TRANSFORM parts REPLACE ".+" "$<TARGET_OBJECTS:\\0>")
foretick_add_module(foretick-files "${exports}" ${parts})
target_link_libraries(foretick-files PRIVATE protobuf png zlib)
