add_subdirectory(fields)
add_subdirectory(c)

if(FORETICK_BUILD_PYTHON)
  add_subdirectory(python)
endif()
