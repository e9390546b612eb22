cmake_minimum_required(VERSION 3.21)

file(STRINGS include/wary/base.h version_lines REGEX "define WARY_VERSION_")
string(REGEX MATCHALL "[0-9]+" version_parts "${version_lines}")
list(JOIN version_parts . version)
project(wary VERSION ${version} DESCRIPTION "Perception for game characters" LANGUAGES C)

# As a subproject, wary builds its libraries and nothing else.
option(WARY_BUILD_CLI "Build the wary command" ${PROJECT_IS_TOP_LEVEL})
option(WARY_BUILD_TESTS "Build the tests and examples" ${PROJECT_IS_TOP_LEVEL})
option(WARY_BUILD_BENCH "Build the benchmark, which needs Embree" OFF)
option(WARY_BUILD_SHARED "Build shared libraries beside the static ones" ${PROJECT_IS_TOP_LEVEL})
option(WARY_INSTALL "Add the install and packaging rules" ${PROJECT_IS_TOP_LEVEL})
option(WARY_WERROR "Treat warnings as errors; by default, as the environment variable says" $ENV{WARY_WERROR})

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endif()

include(GNUInstallDirs)
include(cmake/WaryTargets.cmake)

add_subdirectory(src)

if(WARY_BUILD_CLI)
  add_subdirectory(cli)
endif()

if(WARY_INSTALL)
  include(cmake/WaryInstall.cmake)
endif()

if(WARY_BUILD_BENCH)
  add_subdirectory(bench)
endif()

if(WARY_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(examples)
endif()
