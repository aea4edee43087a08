# Tests of the Python binding, as it lies in the build's folder python/.

set(schema ${CMAKE_CURRENT_BINARY_DIR}/schema.binpb)
file(GLOB schemas CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/proto/foretick/v1/*.proto)
add_custom_command(
  OUTPUT ${schema}
  COMMAND protobuf::protoc -I${PROJECT_SOURCE_DIR}/proto ${schemas} --descriptor_set_out=${schema}
  DEPENDS ${schemas}
  COMMENT "Describing the schema for the Python tests")

add_custom_target(python_test_inputs ALL DEPENDS ${schema})
add_dependencies(python_test_inputs
  foretick_python foretick same_bits_scenes cart_rules_plugin faster_cart_rules_plugin)

set(variables
  PYTHONPATH=${PROJECT_BINARY_DIR}/python
  PYTHONDONTWRITEBYTECODE=1
  TESTED_PROGRAM=$<TARGET_FILE:foretick>
  TESTED_SCHEMA=${schema}
  TESTED_PLUGINS=$<TARGET_FILE_DIR:cart_rules_plugin>
  TESTED_SCENES=${PROJECT_BINARY_DIR}/same-bits-scenes)
add_test(NAME Python.binding COMMAND ${Python_EXECUTABLE} -m pytest -q
         WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties(Python.binding PROPERTIES ENVIRONMENT "${variables}" LABELS python)

add_executable(native_steps EXCLUDE_FROM_ALL ../bench/python/native_steps.cpp)
target_link_libraries(native_steps PRIVATE foretick::io)
