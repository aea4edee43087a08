# Fails unless `RUN SCENE TICKS PLUGIN` prints the program's hash for each scene in FOLDER.

file(STRINGS ${FOLDER}/hashes.txt scenes)
if(NOT scenes)
  message(FATAL_ERROR "there are no scenes in ${FOLDER}")
endif()

foreach(scene IN LISTS scenes)
  string(REGEX MATCH "(.+) (.+) (.+)" _ "${scene}")
  execute_process(
    COMMAND ${RUN} ${CMAKE_MATCH_1}.snapshot ${CMAKE_MATCH_2} rules.so WORKING_DIRECTORY ${FOLDER}
    OUTPUT_VARIABLE hash OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  if(NOT hash STREQUAL CMAKE_MATCH_3)
    message(SEND_ERROR "${CMAKE_MATCH_1}: ${hash}, but the program printed ${CMAKE_MATCH_3}")
  endif()
endforeach()
