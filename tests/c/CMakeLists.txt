# They link only the C library. It also exports the C++ API, which gives the expected values.
file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
list(FILTER sources EXCLUDE REGEX "reach_test")
add_executable(c_tests ${sources})
target_link_libraries(c_tests PRIVATE foretick::c GTest::gmock GTest::gtest_main)

# These two need no more than the headers and the schema.
add_executable(c_reach_tests reach_test.cpp)
target_link_libraries(c_reach_tests PRIVATE
  foretick_io foretick_wire GTest::gmock GTest::gtest_main)
add_executable(c_layout EXCLUDE_FROM_ALL print_layout.cpp)

foreach(target IN ITEMS c_tests c_reach_tests c_layout)
  target_include_directories(${target} PRIVATE .. ../sim ${PROJECT_SOURCE_DIR}/bindings/c/include
    ${PROJECT_SOURCE_DIR}/bindings/c/src ${PROJECT_SOURCE_DIR}/sim/include
    ${PROJECT_SOURCE_DIR}/proto/include)
  target_link_libraries(${target} PRIVATE foretick_fields)
  target_compile_features(${target} PRIVATE cxx_std_20)
  target_compile_options(${target} PRIVATE -O0 -ffp-contract=off -Wno-missing-field-initializers)
  target_compile_definitions(${target} PRIVATE FORETICK_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
endforeach()

foreach(target IN ITEMS c_tests c_reach_tests)
  gtest_discover_tests(${target} DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES PROPERTIES LABELS c)
endforeach()

set(released ${PROJECT_SOURCE_DIR}/tests/compatibility/c-layout-${PROJECT_VERSION}.txt)
add_custom_target(record_c_layout COMMAND c_layout > ${released})

if(NOT TARGET same_bits_scenes OR NOT TARGET run_scene)
  return()
endif()

# foretick_add_hash_test(NAME COMMAND...) gives COMMAND each scene of `./dev same-bits`.
function(foretick_add_hash_test name)
  add_test(NAME ${name} COMMAND ${CMAKE_COMMAND} "-DRUN=${ARGN}"
    -DFOLDER=${CMAKE_BINARY_DIR}/same-bits-scenes -P ${CMAKE_CURRENT_SOURCE_DIR}/check_hashes.cmake)
endfunction()

add_custom_target(c_scenes ALL)
add_dependencies(c_scenes same_bits_scenes)
foretick_add_hash_test(C.PrintsTheProgramsHashes $<TARGET_FILE:run_scene>)

# Mono cannot load a library that has the sanitizers.
find_program(MCS mcs)
find_program(MONO mono)
if(MCS AND MONO AND NOT FORETICK_SANITIZE)
  file(GLOB csharp CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/examples/csharp/*.cs)
  set(program ${CMAKE_CURRENT_BINARY_DIR}/example.exe)
  add_custom_command(
    OUTPUT ${program} DEPENDS ${csharp}
    COMMAND ${MCS} -unsafe -warn:4 -warnaserror -nowarn:649 -out:${program} ${csharp})
  add_custom_target(csharp_example ALL DEPENDS ${program})

  add_test(NAME Example.csharp COMMAND ${MONO} ${program})
  foretick_add_hash_test(CSharp.PrintsTheProgramsHashes ${MONO} ${program})
  set_tests_properties(Example.csharp CSharp.PrintsTheProgramsHashes PROPERTIES
    ENVIRONMENT LD_LIBRARY_PATH=$<TARGET_FILE_DIR:foretick_c>)
elseif(NOT FORETICK_SANITIZE)
  message(WARNING "The C# example is not tested, since Mono is missing")
endif()
