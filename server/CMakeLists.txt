find_package(Boost 1.74 CONFIG REQUIRED)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(Protobuf 3.15 REQUIRED)
find_package(gRPC CONFIG REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(OpenSSL 3 REQUIRED)
# Its CMake package would also ask for a web server and libcurl, which we do not use.
find_library(PROMETHEUS_CORE prometheus-cpp-core REQUIRED)
find_package(spdlog REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(Threads REQUIRED)
find_package(SQLiteCpp REQUIRED)  # After the two that it names but does not find.
find_package(TBB REQUIRED)
find_package(ZLIB REQUIRED)

# All of the program but `main`, so that tests can link it.
file(GLOB sources CONFIGURE_DEPENDS */*.cpp */*/*.cpp)
add_library(foretick_server STATIC ${sources})
foretick_compile_by_folder(foretick_server ${sources})
target_include_directories(foretick_server PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_include_directories(foretick_server SYSTEM PUBLIC ${RAPIDJSON_INCLUDE_DIR})
target_compile_definitions(foretick_server PRIVATE FORETICK_VERSION="${PROJECT_VERSION}")
target_link_libraries(foretick_server
  PUBLIC foretick_io
  PRIVATE CLI11::CLI11 fmt::fmt foretick_wire spdlog::spdlog SQLiteCpp TBB::tbb ZLIB::ZLIB)
# The one file that includes CLI11 runs once, and compiles several times as fast unoptimised.
set_source_files_properties(cli/command_line.cpp PROPERTIES
  COMPILE_OPTIONS -O0 SKIP_UNITY_BUILD_INCLUSION ON)

find_package(PkgConfig REQUIRED)
pkg_check_modules(cairo REQUIRED IMPORTED_TARGET cairo)
target_link_libraries(foretick_server PUBLIC PkgConfig::cairo)

target_link_libraries(foretick_server PRIVATE
  Boost::headers gRPC::grpc++ gRPC::grpc++_reflection OpenSSL::SSL
  nlohmann_json::nlohmann_json ${PROMETHEUS_CORE} ZLIB::ZLIB)

# So that reflection can describe gRPC's health service.
find_path(GRPC_PROTO_DIR grpc/health/v1/health.proto PATHS /usr/share/grpc-proto REQUIRED)
set(health ${CMAKE_CURRENT_BINARY_DIR}/generated/grpc/health/v1/health.pb)
file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/generated)
add_custom_command(
  OUTPUT ${health}.h ${health}.cc
  COMMAND protobuf::protoc -I${GRPC_PROTO_DIR} --cpp_out=generated grpc/health/v1/health.proto
  COMMENT "Generating the health service's messages")
add_custom_target(foretick_generate_health DEPENDS ${health}.h ${health}.cc)
add_library(foretick_health_messages STATIC ${health}.cc)
add_dependencies(foretick_health_messages foretick_generate_health)
target_compile_options(foretick_health_messages PRIVATE -w -O0)
target_include_directories(foretick_health_messages SYSTEM PUBLIC
  ${CMAKE_CURRENT_BINARY_DIR}/generated)
target_link_libraries(foretick_health_messages PUBLIC protobuf::libprotobuf)
target_link_libraries(foretick_server PRIVATE foretick_health_messages)

pkg_check_modules(jwt REQUIRED IMPORTED_TARGET libjwt)
target_link_libraries(foretick_server PRIVATE PkgConfig::jwt)

# A plug-in takes the engine's API from the program that loads it.
target_link_libraries(foretick_server PRIVATE OpenSSL::Crypto)
foreach(symbols IN ITEMS _ZN8foretick* _ZNK8foretick* _ZT?N8foretick*)
  target_link_options(foretick_server INTERFACE LINKER:--export-dynamic-symbol=${symbols})
endforeach()

include(viewer/embed.cmake)
foretick_embed_viewer(foretick_server)

add_executable(foretick main.cpp)
target_link_libraries(foretick PRIVATE foretick_server)

# The sanitizers bring allocators of their own.
string(TOUPPER "CMAKE_CXX_FLAGS_${CMAKE_BUILD_TYPE}" build_type_flags)
if(NOT FORETICK_SANITIZE AND NOT "${CMAKE_CXX_FLAGS} ${${build_type_flags}}" MATCHES "-fsanitize")
  find_library(JEMALLOC jemalloc REQUIRED)
  target_sources(foretick PRIVATE allocator.cpp)
  target_link_libraries(foretick PRIVATE ${JEMALLOC})
endif()
