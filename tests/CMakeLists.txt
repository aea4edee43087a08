find_package(GTest REQUIRED)
include(GoogleTest)

if(FORETICK_SANITIZE)
  include(sanitize.cmake)
endif()

# What `./dev threads` builds. It runs the tests by their labels.
add_custom_target(threaded_tests)
target_compile_options(foretick_sim PRIVATE $<$<CONFIG:Threads>:-O1>)
if(TARGET foretick_io)
  # If protobuf's headers saw the sanitizer, they would lay maps out otherwise than its library does.
  target_compile_options(foretick_io PUBLIC
    "$<$<CONFIG:Threads>:-U__SANITIZE_THREAD__;-D_GLIBCXX_TSAN=1>")
endif()

add_subdirectory(sim)
add_subdirectory(same_bits EXCLUDE_FROM_ALL)

# foretick_add_tests(FOLDER LIBRARY...) makes the program NAME_tests from a folder's files, where
# NAME is the folder's own name.
function(foretick_add_tests path)
  file(GLOB sources CONFIGURE_DEPENDS ${path}/*.cpp)
  cmake_path(GET path FILENAME folder)
  add_executable(${folder}_tests ${sources})
  target_include_directories(${folder}_tests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(${folder}_tests PRIVATE ${ARGN} GTest::gmock GTest::gtest_main)
  target_compile_options(${folder}_tests PRIVATE -O0)
  set_target_properties(${folder}_tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  gtest_discover_tests(${folder}_tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES
                       PROPERTIES LABELS ${folder})
endfunction()

if(TARGET foretick_io)
  add_subdirectory(c)
  add_subdirectory(compatibility)
  add_subdirectory(packaging EXCLUDE_FROM_ALL)
  foretick_add_tests(files foretick_io foretick_io_internals)

  find_package(nlohmann_json 3.11 REQUIRED)
  find_package(ZLIB REQUIRED)
  foretick_add_tests(proto
    foretick_io foretick_io_internals nlohmann_json::nlohmann_json ZLIB::ZLIB)
  target_compile_definitions(proto_tests PRIVATE FORETICK_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
endif()

if(WIN32 AND TARGET foretick::c)
  add_subdirectory(windows)
endif()

if(TARGET foretick)
  add_subdirectory(plugins)
  add_subdirectory(fuzz)
  foretick_add_tests(server foretick_server)

  find_package(SQLite3 REQUIRED)
  foretick_add_tests(service foretick_server foretick_io_internals SQLite::SQLite3)
  target_link_libraries(service_tests PRIVATE test_plugins)
  add_dependencies(threaded_tests service_tests)

  find_package(Protobuf 3.15 REQUIRED)
  find_package(gRPC CONFIG REQUIRED)
  foretick_add_tests(server/transport
    foretick_server foretick_io_internals gRPC::grpc++ nlohmann_json::nlohmann_json)
  add_dependencies(transport_tests foretick)
  target_compile_definitions(transport_tests PRIVATE FORETICK_PROGRAM="$<TARGET_FILE:foretick>")

  add_subdirectory(clients)
  add_subdirectory(js)
  add_subdirectory(bench/load EXCLUDE_FROM_ALL)

  foretick_add_tests(e2e nlohmann_json::nlohmann_json ZLIB::ZLIB)
  target_link_options(e2e_tests PRIVATE ${sanitizers})  # So that it can tell the program has them.
  add_dependencies(e2e_tests foretick)
  target_compile_features(e2e_tests PRIVATE cxx_std_20)
  target_compile_definitions(e2e_tests PRIVATE
    FORETICK_PROGRAM="$<TARGET_FILE:foretick>" FORETICK_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

  add_subdirectory(viewer)

  if(TARGET foretick_python)
    add_subdirectory(python)
  endif()
endif()

if(TARGET foretick_io)
  include(manual/snippets.cmake)
  file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/*.md)
  foretick_extract_snippets(${CMAKE_CURRENT_BINARY_DIR}/snippets cpp ${pages})
  foretick_add_tests(manual foretick::io)
  target_include_directories(manual_tests SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
  target_compile_definitions(manual_tests PRIVATE FORETICK_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  include(manual/programs.cmake)
endif()
