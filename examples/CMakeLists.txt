# Alone, these build against an installed Foretick.
if(NOT TARGET foretick::sim)
  cmake_minimum_required(VERSION 3.25)
  project(foretick_examples LANGUAGES CXX)
  find_package(foretick REQUIRED)
endif()

foreach(example IN ITEMS dodging_pilot rollback_peers)
  add_executable(${example} ${example}.cpp)
  target_link_libraries(${example} PRIVATE foretick::sim)

  # Each checks its own outcome, and fails if it is wrong.
  if(FORETICK_BUILD_TESTS)
    add_test(NAME Example.${example} COMMAND ${example})
  endif()
endforeach()

if(TARGET foretick::c AND CMAKE_C_COMPILER_LOADED)
  add_subdirectory(c)
endif()

foretick_add_rules(platformer_rules platformer/rules.cpp)
add_executable(platformer platformer/main.cpp)
target_link_libraries(platformer PRIVATE platformer_rules)

find_package(CURL QUIET)
if(CURL_FOUND AND TARGET foretick::io)
  add_subdirectory(platformer/online)
endif()

foretick_add_rules(pinata_rules pinata/game.cpp)
add_executable(pinata pinata/main.cpp)
target_link_libraries(pinata PRIVATE pinata_rules)

add_executable(pool pool/main.cpp)
add_executable(slingshot slingshot/main.cpp slingshot/game.cpp)

# Rules that are behaviours give the same bits everywhere only without fused multiply-adds.
foreach(game IN ITEMS platformer pool slingshot)
  target_link_libraries(${game} PRIVATE foretick::sim)
  target_compile_options(${game} PRIVATE -ffp-contract=off)
  if(FORETICK_BUILD_TESTS)
    add_test(NAME Example.${game} COMMAND ${game})
  endif()
endforeach()
