# The whole programs of the manual, and the pictures of its tutorial.

add_executable(first_program manual/first/main.cpp)
target_include_directories(first_program SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(first_program PRIVATE foretick::sim)
add_test(NAME Manual.FirstProgram COMMAND first_program)
set_property(TEST Manual.FirstProgram PROPERTY PASS_REGULAR_EXPRESSION "^1\\.5 3\\.75\n$")

if(TARGET pinata)
  # A line that is no throw, a throw that hits, one that the friend's tug spoils, and one that wins.
  add_test(NAME Manual.PinataIsPlayed
    COMMAND sh -c "printf 'help\\n45 12\\n\\n45 12\\n\\n45 12\\n\\n' | \"$0\"" $<TARGET_FILE:pinata>)
  set_property(TEST Manual.PinataIsPlayed PROPERTY PASS_REGULAR_EXPRESSION
    "speed up to 30.*would hit.*Whack.*Ball 2.*would hit.*tugged[^!]*Ball 3.*You win")
endif()

if(TARGET pinata AND TARGET foretick)
  add_executable(tutorial_stages EXCLUDE_FROM_ALL manual/pictures/stages.cpp)
  target_include_directories(tutorial_stages PRIVATE ${PROJECT_SOURCE_DIR}/examples)
  target_link_libraries(tutorial_stages PRIVATE pinata_rules foretick::io)

  # Draws docs/tutorial-*.png anew.
  add_custom_target(tutorial_pictures COMMAND tutorial_stages)
  add_dependencies(tutorial_pictures pinata_rules_plugin)
  set(stages world joints rule forecast rollback)
  set(milliseconds 1900 1700 450 1500 1700)
  foreach(stage ms IN ZIP_LISTS stages milliseconds)
    add_custom_command(TARGET tutorial_pictures POST_BUILD
      COMMAND foretick draw ${stage}.snapshot --plugin $<TARGET_FILE:pinata_rules_plugin> --ms ${ms}
              --size 720 --output ${PROJECT_SOURCE_DIR}/docs/tutorial-${stage}.png)
  endforeach()
endif()
