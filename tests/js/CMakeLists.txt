# `./dev test-js` runs these tests. This target is never built: it gives clang-tidy the flags for
# the npm package's own C++, which otherwise only emscripten sees.
file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/bindings/js/wasm/*.cpp)
add_library(wasm_additions OBJECT EXCLUDE_FROM_ALL ${sources})
target_include_directories(wasm_additions PRIVATE ${PROJECT_SOURCE_DIR}/bindings/c/src)
target_compile_options(wasm_additions PRIVATE -Wno-attributes)
target_link_libraries(wasm_additions PRIVATE foretick_c_objects foretick_fields foretick_wire)
