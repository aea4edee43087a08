find_package(TBB REQUIRED)
find_package(ZLIB REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *_target.cpp targets.cpp)
add_library(fuzz_targets STATIC ${sources})
set_target_properties(fuzz_targets PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_include_directories(fuzz_targets PUBLIC .. PRIVATE ../sim)
target_compile_definitions(fuzz_targets PRIVATE FORETICK_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(fuzz_targets PUBLIC foretick_server PRIVATE foretick_sim_internals ZLIB::ZLIB)
target_compile_options(fuzz_targets PRIVATE -O0)

target_include_directories(fuzz_targets PRIVATE ${PROJECT_SOURCE_DIR}/bindings/c/src)
target_link_libraries(fuzz_targets PRIVATE foretick_c_objects foretick_fields)
set_source_files_properties(c_target.cpp PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -Wno-missing-field-initializers)

# Every build compiles this, so that it is linted and never rots.
add_library(fuzz_entry OBJECT libfuzzer.cpp)
target_link_libraries(fuzz_entry PUBLIC fuzz_targets TBB::tbb)
target_compile_options(fuzz_entry PRIVATE -O0)

if(NOT CMAKE_BUILD_TYPE STREQUAL "Fuzz")
  add_executable(fuzz_tests replay_test.cpp)
  target_link_libraries(fuzz_tests PRIVATE fuzz_targets GTest::gtest_main)
  target_compile_options(fuzz_tests PRIVATE -O0)
  gtest_discover_tests(fuzz_tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES)
  return()
endif()

add_executable(foretick_fuzz)
target_link_libraries(foretick_fuzz PRIVATE fuzz_entry)
target_link_options(foretick_fuzz PRIVATE -fsanitize=fuzzer)
# The fuzzer is to be led by the product's branches, and not by those of the checks.
foreach(target IN ITEMS fuzz_targets fuzz_entry)
  target_compile_options(${target} PRIVATE -fno-sanitize=fuzzer-no-link)
endforeach()

# No target reaches these, and they are slow to compile.
get_target_property(server_sources foretick_server SOURCES)
list(FILTER server_sources EXCLUDE REGEX "/server/(cli/|draw/|transport/(grpc/|server|library_logs))")
set_target_properties(foretick_server PROPERTIES SOURCES "${server_sources}")

# Generated code is not ours to check.
get_target_property(messages foretick_io SOURCES)
list(FILTER messages INCLUDE REGEX "\\.pb\\.cc$")
set_source_files_properties(${messages} TARGET_DIRECTORY foretick_io PROPERTIES
  COMPILE_OPTIONS "-w;-O0;-fno-sanitize=all")

foreach(target IN ITEMS foretick_io foretick_server)
  target_compile_options(${target} PRIVATE
    -fsanitize-ignorelist=${CMAKE_CURRENT_SOURCE_DIR}/not_ours.txt)
endforeach()

# What is left of the server spends little time, and compiles several times as fast unoptimised.
target_compile_options(foretick_server PRIVATE -O0)
