if(NOT TARGET foretick::io)
  message(FATAL_ERROR "FORETICK_BUILD_BENCH needs FORETICK_BUILD_IO")
endif()

set(CGAL_DO_NOT_WARN_ABOUT_CMAKE_BUILD_TYPE TRUE)
set(CGAL_DATA_DIR ${CMAKE_CURRENT_SOURCE_DIR})
find_package(CGAL REQUIRED)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_path(CHIPMUNK_INCLUDE_DIR chipmunk/chipmunk.h REQUIRED)
find_library(CHIPMUNK_LIBRARY chipmunk REQUIRED)

# A library of its own, so that CGAL gets its own compiler flags and not the engine's.
add_library(foretick_bench_peers STATIC
  peers/cgal_boxes.cpp peers/chipmunk_space.cpp peers/plain_pairs.cpp peers/primitives.cpp)
target_include_directories(foretick_bench_peers PUBLIC . ../sim ${PROJECT_SOURCE_DIR}/sim/src)
target_include_directories(foretick_bench_peers SYSTEM PRIVATE ${CHIPMUNK_INCLUDE_DIR})
target_link_libraries(foretick_bench_peers
  PUBLIC foretick_sim
  PRIVATE CGAL::CGAL ${CHIPMUNK_LIBRARY})

# Debian's Box2D is 2.4, which is much slower and has no snapshots.
find_package(box2d 3.2 CONFIG QUIET)
if(box2d_FOUND)
  target_sources(foretick_bench_peers PRIVATE
    peers/box2d_parts.cpp peers/box2d_shots.cpp peers/box2d_world.cpp)
  target_link_libraries(foretick_bench_peers PRIVATE box2d::box2d)
  target_compile_definitions(foretick_bench_peers INTERFACE FORETICK_HAS_BOX2D)
else()
  target_sources(foretick_bench_peers PRIVATE peers/box2d_missing.cpp)
endif()

file(GLOB sources CONFIGURE_DEPENDS *.cpp crowds/*.cpp search/*.cpp suites/*.cpp)
set(slingshot ${PROJECT_SOURCE_DIR}/examples/slingshot/game.cpp)
add_executable(foretick_bench ${sources} ${slingshot})
target_include_directories(foretick_bench PRIVATE ${PROJECT_SOURCE_DIR}/examples)
set_target_properties(foretick_bench PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
# Those that use <foretick/vec2_math.hpp> must not meet the engine's private arithmetic.
set_source_files_properties(main.cpp search/searches.cpp ${slingshot} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(foretick_bench PRIVATE
  foretick_bench_peers foretick_sim_internals foretick_io CLI11::CLI11
  nlohmann_json::nlohmann_json)
target_compile_definitions(foretick_bench PRIVATE FORETICK_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# For parallel_timer.cpp. If the function's signature changes, the link fails.
set(for_each_block _ZN8foretick6detail14for_each_blockEmmNS0_11FunctionRefIFvNS0_5BlockEEEE)
target_link_options(foretick_bench PRIVATE LINKER:--wrap=${for_each_block})
target_compile_definitions(foretick_bench PRIVATE FORETICK_FOR_EACH_BLOCK="${for_each_block}")

if(TARGET foretick)
  add_dependencies(foretick_bench foretick)
  set(program $<TARGET_FILE:foretick>)
endif()
target_compile_definitions(foretick_bench PRIVATE FORETICK_PROGRAM="${program}")
