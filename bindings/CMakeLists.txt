add_subdirectory(fields)

if(TARGET foretick::io)
  add_subdirectory(c)
endif()
