find_package(Boost CONFIG REQUIRED)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Protobuf REQUIRED)
find_package(gRPC CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(foretick_load ${sources})
set_target_properties(foretick_load PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS -O0 SKIP_UNITY_BUILD_INCLUSION ON)
set_source_files_properties(http_spectators.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(foretick_load PRIVATE .. ../../sim)
target_link_libraries(foretick_load PRIVATE
  foretick_io foretick_io_internals Boost::headers CLI11::CLI11 gRPC::grpc++
  nlohmann_json::nlohmann_json)
target_compile_definitions(foretick_load PRIVATE
  FORETICK_PROGRAM="$<TARGET_FILE:foretick>" FORETICK_BINARY_DIR="${PROJECT_BINARY_DIR}")
add_dependencies(foretick_load foretick)
