# What `cmake --install` and cpack put where. The installed tree can be moved as a whole.
include(CMakePackageConfigHelpers)

get_property(libraries GLOBAL PROPERTY WARY_LIBRARIES)
set(cmake_folder ${CMAKE_INSTALL_LIBDIR}/cmake/wary)

# Each shared library finds the core beside itself.
set_target_properties(${libraries} PROPERTIES INSTALL_RPATH $<IF:$<BOOL:${APPLE}>,@loader_path,$ORIGIN>)
install(TARGETS ${libraries} EXPORT wary)
install(DIRECTORY include/wary TYPE INCLUDE)
install(FILES LICENSE TYPE DOC)
install(FILES README.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)
install(DIRECTORY examples DESTINATION ${CMAKE_INSTALL_DATADIR}/wary
  PATTERN CMakeLists.txt EXCLUDE PATTERN expected EXCLUDE)
if(TARGET wary_cli)
  install(TARGETS wary_cli)
endif()

install(EXPORT wary NAMESPACE wary:: FILE wary-targets.cmake DESTINATION ${cmake_folder})
write_basic_package_version_file(wary-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/wary-config.cmake ${PROJECT_BINARY_DIR}/wary-config-version.cmake DESTINATION ${cmake_folder})

function(wary_pkg_config name description requires static_libs)
  if(NOT TARGET ${name})
    return()
  endif()
  set(up_to_prefix ${CMAKE_INSTALL_PREFIX})
  set(to_headers ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  cmake_path(RELATIVE_PATH up_to_prefix BASE_DIRECTORY ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig)
  cmake_path(RELATIVE_PATH to_headers BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX})
  if(NOT WARY_BUILD_SHARED)
    set(libs ${static_libs})
  endif()
  configure_file(cmake/wary.pc.in ${name}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

if(NOT WARY_LIBYAML_SOURCE_DIR)
  set(yaml_flag -lyaml)
endif()
wary_pkg_config(wary "${PROJECT_DESCRIPTION}" "" -lm)
wary_pkg_config(wary_file "wary's profile and scenario files" wary "${yaml_flag}")
wary_pkg_config(wary_threads "wary's thread pool" wary -pthread)

set(CPACK_GENERATOR TGZ)
string(TOLOWER wary-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR} CPACK_PACKAGE_FILE_NAME)
set(CPACK_VERBATIM_VARIABLES ON)
include(CPack)
