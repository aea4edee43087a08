# The viewer, in Chromium, against the real program. `./dev test` installs what these need.
find_program(FORETICK_NODE node)
if(NOT FORETICK_NODE OR NOT EXISTS ${PROJECT_SOURCE_DIR}/tests/node_modules/playwright-core)
  message(WARNING "The viewer's tests are left out. They need Node.js, and `npm ci` in tests/.")
  return()
endif()

file(GLOB suites CONFIGURE_DEPENDS *.test.js)
foreach(suite IN LISTS suites)
  cmake_path(GET suite STEM name)
  add_test(NAME Viewer.${name} COMMAND ${FORETICK_NODE} ${suite})
  set_tests_properties(Viewer.${name} PROPERTIES
    ENVIRONMENT PROGRAM_UNDER_TEST=$<TARGET_FILE:foretick> RESOURCE_LOCK browser)
endforeach()
