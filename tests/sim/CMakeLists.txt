# One program for each folder of tests, so that work on a subsystem builds little else.
file(GLOB test_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*_test.cpp)
list(TRANSFORM test_sources REPLACE "/.*" "" OUTPUT_VARIABLE folders)
list(REMOVE_DUPLICATES folders)

foreach(folder IN LISTS folders)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(${folder}_tests ${sources})
  target_include_directories(${folder}_tests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(${folder}_tests PRIVATE
    foretick_sim foretick_sim_internals GTest::gtest_main)
  # Tests spend their time in the engine, and compile several times as fast unoptimised.
  target_compile_options(${folder}_tests PRIVATE -O0)
  set_target_properties(${folder}_tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  gtest_discover_tests(${folder}_tests DISCOVERY_MODE PRE_TEST PROPERTIES LABELS sim)
  add_dependencies(threaded_tests ${folder}_tests)
endforeach()

target_sources(platformer_tests PRIVATE ${PROJECT_SOURCE_DIR}/examples/platformer/rules.cpp)
target_include_directories(platformer_tests PRIVATE ${PROJECT_SOURCE_DIR}/examples)
target_compile_options(platformer_tests PRIVATE -O1)

# This one is also run for a million repairs, by `./dev repairs`.
target_compile_options(repairs_tests PRIVATE -O2)

target_compile_definitions(api_tests PRIVATE
  FORETICK_HEADERS="${PROJECT_SOURCE_DIR}/sim/include/foretick")

target_sources(slingshot_tests PRIVATE ${PROJECT_SOURCE_DIR}/examples/slingshot/game.cpp)
target_include_directories(slingshot_tests PRIVATE ${PROJECT_SOURCE_DIR}/examples)
