cmake_minimum_required(VERSION 3.25)
project(game LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# The same file without Foretick, to compare flags with.
add_library(alone OBJECT EXCLUDE_FROM_ALL ../predict.cpp)
get_cmake_property(cache_before CACHE_VARIABLES)
foreach(name IN LISTS cache_before)
  set(before_${name} "${${name}}")
endforeach()

include(FetchContent)
FetchContent_Declare(foretick GIT_REPOSITORY ${FORETICK_URL} GIT_TAG main)
FetchContent_MakeAvailable(foretick)

add_executable(predict ../predict.cpp)
target_link_libraries(predict PRIVATE foretick::sim)

foreach(name IN LISTS cache_before)
  if(NOT "${${name}}" STREQUAL "${before_${name}}")
    message(SEND_ERROR "Foretick changed the host's ${name}")
  endif()
endforeach()

get_directory_property(folders DIRECTORY ${foretick_SOURCE_DIR} SUBDIRECTORIES)
if(NOT folders STREQUAL "${foretick_SOURCE_DIR}/sim")
  message(SEND_ERROR "Foretick builds more than the engine: ${folders}")
endif()
