# Installs whichever parts are built, with a CMake package and pkg-config files that find them
# wherever the installation is moved to.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/foretick)
set(data_dir ${CMAKE_INSTALL_DATADIR}/foretick)

# All that the rules below need, which leaves out the tests.
add_custom_target(foretick_installable)

# foretick_install_library(NAME TARGET FOLDER). Each has its own export, so that a program that
# wants only the engine need not find protobuf.
function(foretick_install_library name target folder)
  add_dependencies(foretick_installable ${target})
  install(TARGETS ${target} EXPORT foretick-${name}
          INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(EXPORT foretick-${name} NAMESPACE foretick:: DESTINATION ${package_dir})
  install(DIRECTORY ${folder}/include/ TYPE INCLUDE PATTERN wire EXCLUDE)
endfunction()

# foretick_install_pc(MODULE LIBRARY REQUIRES STATIC_REQUIRES)
function(foretick_install_pc module library requires static_requires)
  if(NOT BUILD_SHARED_LIBS)
    string(STRIP "${requires} ${static_requires}" requires)
  endif()
  file(RELATIVE_PATH to_includes
    ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/foretick.pc.in ${module}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${module}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

foretick_install_library(sim foretick_sim_public sim)
foretick_install_pc(foretick foretick_sim "" "tbb libhwy")
set(debian_static_depends "libtbb-dev, libhwy-dev")

if(TARGET foretick::io)
  foretick_install_library(io foretick_io_public proto)
  foretick_install_pc(foretick-io foretick_io foretick "protobuf libpng pugixml zlib libzstd")
  string(APPEND debian_static_depends
    ", libprotobuf-dev, libpng-dev, libpugixml-dev, zlib1g-dev, libzstd-dev")
  install(DIRECTORY proto/foretick DESTINATION ${data_dir}/proto)
endif()

if(TARGET foretick::c)
  foretick_install_library(c foretick_c bindings/c)
  foretick_install_pc(foretick-c foretick_c "" "")
endif()

if(FORETICK_BUILD_PROGRAM)
  add_dependencies(foretick_installable foretick)
  install(TARGETS foretick)
endif()

install(DIRECTORY examples DESTINATION ${data_dir})
install(DIRECTORY docs DESTINATION ${data_dir})
install(FILES README.md DESTINATION ${data_dir})

configure_file(${CMAKE_CURRENT_LIST_DIR}/foretick-config.cmake.in foretick-config.cmake @ONLY)
write_basic_package_version_file(foretick-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${CMAKE_CURRENT_LIST_DIR}/foretick-rules.cmake
              ${PROJECT_BINARY_DIR}/foretick-config.cmake
              ${PROJECT_BINARY_DIR}/foretick-config-version.cmake DESTINATION ${package_dir})

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_CONTACT "The Foretick project")
  set(CPACK_PACKAGE_DESCRIPTION "Its libraries, headers, program, schema, examples and manual.")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  if(NOT BUILD_SHARED_LIBS)
    set(CPACK_DEBIAN_PACKAGE_DEPENDS ${debian_static_depends})
  endif()
  include(CPack)
endif()
