# foretick_extract_snippets(FOLDER LANGUAGE PAGE...) writes each page's blocks in that language as
# FOLDER/PAGE_1.inc and so on, for tests to include. It runs when CMake configures, so that the
# linter finds them too.
function(foretick_extract_snippets folder language)
  set(fence "```${language}\n")
  string(LENGTH "${fence}" fence_length)
  foreach(page IN LISTS ARGN)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page})
    cmake_path(GET page STEM name)
    file(READ ${page} rest)

    set(number 0)
    string(FIND "${rest}" "${fence}" opening)
    while(opening GREATER_EQUAL 0)
      math(EXPR number "${number} + 1")
      math(EXPR start "${opening} + ${fence_length}")
      string(SUBSTRING "${rest}" ${start} -1 rest)
      string(FIND "${rest}" "```" length)
      string(SUBSTRING "${rest}" 0 ${length} code)
      file(CONFIGURE OUTPUT ${folder}/${name}_${number}.inc CONTENT "@code@" @ONLY)
      string(FIND "${rest}" "${fence}" opening)
    endwhile()
  endforeach()
endfunction()
