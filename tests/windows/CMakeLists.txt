# It links nothing of Foretick's, and loads the DLL as .NET does.
add_executable(dll_tests dll_test.cpp)
target_include_directories(dll_tests PRIVATE ${PROJECT_SOURCE_DIR}/bindings/c/include)
target_link_libraries(dll_tests PRIVATE GTest::gtest_main)
target_compile_options(dll_tests PRIVATE -O0)
add_dependencies(dll_tests foretick_c)

# The C example, with the rules of `./dev same-bits` linked in where it would load a plug-in.
enable_language(C)
add_executable(run_scene_with_rules ${PROJECT_SOURCE_DIR}/examples/c/run_scene.c linked_rules.cpp)
target_include_directories(run_scene_with_rules PRIVATE ../sim ${PROJECT_SOURCE_DIR}/sim/include)
target_compile_features(run_scene_with_rules PRIVATE cxx_std_20)
target_compile_definitions(run_scene_with_rules PRIVATE ft_rules_load_plugin=add_linked_rules)
target_compile_options(run_scene_with_rules PRIVATE -O1 ${foretick_float_flags})
target_link_libraries(run_scene_with_rules PRIVATE foretick::c)

# What `./dev windows` builds. The first holds the engine's tests.
add_custom_target(windows_tests)
add_dependencies(windows_tests
  threaded_tests c_tests files_tests compatibility_tests dll_tests run_scene_with_rules)
