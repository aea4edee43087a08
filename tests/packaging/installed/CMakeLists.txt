cmake_minimum_required(VERSION 3.25)
project(game LANGUAGES CXX)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)

# The first release: a game that was written for it must find every later one.
find_package(foretick 0.1 REQUIRED ${COMPONENTS})

add_executable(predict ../predict.cpp)
target_link_libraries(predict PRIVATE foretick::sim)

# Games are often plug-ins.
add_library(plugin MODULE ../predict.cpp)
target_link_libraries(plugin PRIVATE foretick::sim)

foretick_add_rules(cart_rules ../../plugins/cart_rules.cpp)

if(TARGET foretick::io)
  add_executable(read_scene ../read_scene.cpp)
  target_link_libraries(read_scene PRIVATE foretick::io)
endif()
