# What the toolchains share: only libraries are built, and none of this machine's are found. For wary_file, add
# -DWARY_LIBYAML_SOURCE_DIR="$(scripts/libyaml-source)".
set(WARY_BUILD_CLI OFF CACHE BOOL "")
set(WARY_BUILD_TESTS OFF CACHE BOOL "")

set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
