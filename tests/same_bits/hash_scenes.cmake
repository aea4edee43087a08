# Fills FOLDER with what each binding is held to: the scenes that WRITER saves, the plug-in RULES as
# rules.so, and hashes.txt. Its lines, "NAME TICKS HASH", say what PROGRAM prints for each.

file(MAKE_DIRECTORY ${FOLDER})
file(COPY_FILE ${RULES} ${FOLDER}/rules.so)
execute_process(COMMAND ${WRITER} ${FOLDER} OUTPUT_VARIABLE scenes COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL "[^\n]+" scenes "${scenes}")

foreach(scene IN LISTS scenes)
  string(REGEX MATCH "(.+) (.+)" _ "${scene}")
  execute_process(
    COMMAND ${PROGRAM} run ${CMAKE_MATCH_1}.snapshot --ticks ${CMAKE_MATCH_2} --plugin rules.so
            --json --summary
    WORKING_DIRECTORY ${FOLDER} OUTPUT_VARIABLE summary COMMAND_ERROR_IS_FATAL ANY)
  string(JSON hash GET "${summary}" hash)
  string(APPEND lines "${scene} ${hash}\n")
endforeach()

file(WRITE ${FOLDER}/hashes.txt "${lines}")
