add_subdirectory(fields)
