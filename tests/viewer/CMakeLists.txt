# The viewer, in each browser, against the real program. `./dev test` installs what these need.
find_program(FORETICK_NODE node)
if(NOT FORETICK_NODE OR NOT EXISTS ${PROJECT_SOURCE_DIR}/tests/node_modules/puppeteer-core)
  message(WARNING "The viewer's tests are left out. They need Node.js, and `npm ci` in tests/.")
  return()
endif()

foreach(browser IN ITEMS chromium firefox)
  add_test(NAME Viewer.${browser} COMMAND ${FORETICK_NODE} ${CMAKE_CURRENT_SOURCE_DIR}/all.js)
  set_tests_properties(Viewer.${browser} PROPERTIES RESOURCE_LOCK browser TIMEOUT 1500
    ENVIRONMENT "PROGRAM_UNDER_TEST=$<TARGET_FILE:foretick>;TEST_BROWSER=${browser}")
endforeach()
