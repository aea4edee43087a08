add_subdirectory(fields)

if(FORETICK_BUILD_PYTHON)
  add_subdirectory(python)
endif()
