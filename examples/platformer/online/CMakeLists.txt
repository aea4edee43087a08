# The platformer's client for a match on a server, and the level to create that match from.
add_executable(platformer_client client.cpp connect.cpp)
target_link_libraries(platformer_client PRIVATE platformer_rules foretick::io CURL::libcurl)

add_executable(platformer_level level.cpp)
target_link_libraries(platformer_level PRIVATE platformer_rules foretick::io)
