# Writes the files under page/ as the rows of the table in assets.cpp. This is done when CMake
# configures, so that linters find the result without a build.
function(foretick_embed_viewer target)
  set(type.html text/html)
  set(type.css text/css)
  set(type.js text/javascript)
  set(type.svg image/svg+xml)

  set(page ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/page)
  file(GLOB_RECURSE names CONFIGURE_DEPENDS RELATIVE ${page}
    ${page}/*.html ${page}/*.css ${page}/*.js ${page}/*.svg)

  set(rows "")
  foreach(name IN LISTS names)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page}/${name})
    cmake_path(GET name EXTENSION LAST_ONLY extension)
    file(READ ${page}/${name} body)
    string(APPEND rows
      "{\"/${name}\", {\"${type${extension}}; charset=utf-8\", R\"asset(${body})asset\"}},\n")
  endforeach()

  set(folder ${CMAKE_CURRENT_BINARY_DIR}/viewer)
  file(WRITE ${folder}/viewer_assets.new "${rows}")
  file(COPY_FILE ${folder}/viewer_assets.new ${folder}/viewer_assets.inc ONLY_IF_DIFFERENT)
  target_include_directories(${target} PRIVATE ${folder})
endfunction()
