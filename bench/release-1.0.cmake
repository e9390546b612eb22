# Links release 1.0 into wary-bench beside the present library. release.h says how the two are kept apart.
include(ExternalProject)

set(old_build ${CMAKE_CURRENT_BINARY_DIR}/release-1.0)
set(old_libraries ${old_build}/libwary_file.a ${old_build}/libwary.a)
string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
set(same_options)
foreach(name BUILD_TYPE C_COMPILER C_COMPILER_LAUNCHER C_FLAGS C_FLAGS_${build_type})
  list(APPEND same_options "-DCMAKE_${name}=${CMAKE_${name}}")
endforeach()
ExternalProject_Add(old_release
  SOURCE_DIR ${WARY_BENCH_RELEASE_1_0}
  BINARY_DIR ${old_build}
  CMAKE_ARGS ${same_options} -DWARY_WERROR=OFF -DWARY_BUILD_CLI=OFF -DWARY_BUILD_TESTS=OFF -DWARY_BUILD_SHARED=OFF
  INSTALL_COMMAND ""
  BUILD_BYPRODUCTS ${old_libraries})

add_library(old_game OBJECT game.c release.c scenes.c town.c)
wary_compile_options(old_game)
target_compile_definitions(old_game PRIVATE ${definitions})
target_include_directories(old_game PRIVATE ${WARY_BENCH_RELEASE_1_0}/include)

set(old_object ${CMAKE_CURRENT_BINARY_DIR}/release-1.0.o)
add_custom_command(OUTPUT ${old_object}
  COMMAND ${CMAKE_LINKER} -r -o ${old_object}.whole $<TARGET_OBJECTS:old_game> ${old_libraries}
  COMMAND ${CMAKE_OBJCOPY} --redefine-sym THIS_RELEASE=RELEASE_1_0 --keep-global-symbol RELEASE_1_0
    ${old_object}.whole ${old_object}
  DEPENDS old_release old_game $<TARGET_OBJECTS:old_game> ${old_libraries}
  COMMAND_EXPAND_LISTS VERBATIM)
target_sources(wary-bench PRIVATE ${old_object})
target_compile_definitions(wary-bench PRIVATE BENCH_HAS_RELEASE_1_0)
