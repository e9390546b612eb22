find_package(PkgConfig REQUIRED)
pkg_check_modules(ASSIMP REQUIRED IMPORTED_TARGET assimp)
find_library(EMBREE_LIBRARY NAMES embree4 embree3 REQUIRED)
find_path(EMBREE_INCLUDE NAMES embree4/rtcore.h embree3/rtcore.h REQUIRED)

# The rivals get the same options as the library.
file(GLOB sources CONFIGURE_DEPENDS *.c search/*.c)
add_executable(wary-bench ${sources})
wary_compile_options(wary-bench)
set(definitions _POSIX_C_SOURCE=200809L BENCH_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
target_compile_definitions(wary-bench PRIVATE ${definitions})
target_include_directories(wary-bench SYSTEM PRIVATE ${EMBREE_INCLUDE})
target_link_libraries(wary-bench PRIVATE wary_threads wary_file wary ${EMBREE_LIBRARY} PkgConfig::ASSIMP m)

include(ground/ground.cmake)
wary_ground_trials(wary-bench)

set(WARY_BENCH_RELEASE_1_0 "" CACHE PATH "The source of release 1.0, for the benchmark to compare with")
if(WARY_BENCH_RELEASE_1_0)
  include(release-1.0.cmake)
endif()
