# Tests that drive the real program with other people's clients.

# The system's own interpreter, since it is the one that sees Debian's python3-grpcio.
find_program(FORETICK_PYTHON python3 HINTS /usr/bin)
find_package(Protobuf 3.20 REQUIRED)
find_program(GRPC_PYTHON_PLUGIN grpc_python_plugin REQUIRED)
find_path(GRPC_PROTO_DIR grpc/health/v1/health.proto PATHS /usr/share/grpc-proto REQUIRED)

set(stubs ${CMAKE_CURRENT_BINARY_DIR}/stubs)
set(protoc protobuf::protoc
  --python_out=${stubs} --grpc_out=${stubs} --plugin=protoc-gen-grpc=${GRPC_PYTHON_PLUGIN})
file(GLOB schemas CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/proto/foretick/v1/*.proto)
add_custom_command(
  OUTPUT ${stubs}/schema.binpb
  COMMAND ${CMAKE_COMMAND} -E make_directory ${stubs}
  # Without their folders, since a package named `grpc` would hide the library.
  COMMAND ${protoc} -I${GRPC_PROTO_DIR}/grpc/health/v1 health.proto
  COMMAND ${protoc} -I${GRPC_PROTO_DIR}/grpc/reflection/v1alpha reflection.proto
  COMMAND ${protoc} -I${PROJECT_SOURCE_DIR}/proto ${schemas}
          --include_imports --descriptor_set_out=${stubs}/schema.binpb
  DEPENDS ${schemas}
  COMMENT "Generating the clients' stubs")
add_custom_target(client_stubs ALL DEPENDS ${stubs}/schema.binpb)

set(variables
  PYTHONPATH=${stubs} TESTED_PROGRAM=$<TARGET_FILE:foretick> TESTED_SCHEMA=${stubs}/schema.binpb
  TESTED_PLUGINS=$<TARGET_FILE_DIR:cart_rules_plugin>)
file(GLOB tests CONFIGURE_DEPENDS *_test.py)
if(TARGET platformer_client)
  list(APPEND variables TESTED_PLATFORMER_CLIENT=$<TARGET_FILE:platformer_client>
       TESTED_PLATFORMER_RULES=$<TARGET_FILE:platformer_rules_plugin>)
else()
  message(WARNING "The test of a match is left out. It needs the examples, and libcurl.")
  list(FILTER tests EXCLUDE REGEX "match_test")
endif()
foreach(file IN LISTS tests)
  string(REGEX REPLACE ".*/(.*)_test\\.py" "Clients.\\1" name ${file})
  add_test(NAME ${name} COMMAND ${FORETICK_PYTHON} -B -m pytest -q -p no:cacheprovider ${file})
  set_property(TEST ${name} PROPERTY ENVIRONMENT ${variables})
endforeach()

add_custom_target(record_server_data
  COMMAND ${CMAKE_COMMAND} -E env ${variables} ${FORETICK_PYTHON} -B
          ${CMAKE_CURRENT_SOURCE_DIR}/stored_data.py server-data-${PROJECT_VERSION}
  DEPENDS client_stubs foretick)
