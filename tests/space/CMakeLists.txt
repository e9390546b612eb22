pkg_check_modules(ASSIMP REQUIRED IMPORTED_TARGET assimp)

# The benchmark's triangle soups serve here too.
add_library(space_support STATIC support.c ${PROJECT_SOURCE_DIR}/bench/soup.c)
wary_compile_options(space_support)
target_include_directories(space_support PUBLIC ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/bench)
target_link_libraries(space_support PUBLIC wary PkgConfig::CMOCKA PRIVATE PkgConfig::ASSIMP)

foreach(part angles grid shapes meshes changes margins)
  wary_test(space_${part} SOURCES ${part}.c LINK space_support)
endforeach()
wary_test(space_levels SOURCES levels.c brute_force.c LINK space_support)

# Under a sanitizer, nearly all the time would go to the brute force.
if(CMAKE_C_FLAGS MATCHES -fsanitize)
  target_compile_definitions(test_space_levels PRIVATE RAYS_ON_A_REAL_LEVEL=10000)
endif()
