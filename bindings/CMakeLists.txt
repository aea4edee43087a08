add_subdirectory(fields)

if(TARGET foretick::io)
  add_subdirectory(c)
endif()

if(FORETICK_BUILD_PYTHON)
  add_subdirectory(python)
endif()
