# `./dev packaging` builds these outside the checkout. They are named here so that they are linted.
add_library(packaging_programs OBJECT predict.cpp read_scene.cpp)
target_link_libraries(packaging_programs PRIVATE foretick::io)
