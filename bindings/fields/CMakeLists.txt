# The table of the engine's plain structs, from which each binding converts them.
add_library(foretick_fields INTERFACE)
target_include_directories(foretick_fields INTERFACE ${CMAKE_CURRENT_SOURCE_DIR}/include)
