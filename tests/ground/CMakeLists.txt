if(NOT TARGET wary_file)
  return()
endif()

wary_test(ground LINK wary_file SOURCES main.c support.c ../core/support.c cache.c placing.c searching.c
  sound.c walking.c)

# These share their floor plans and their use of Detour with the benchmark.
pkg_check_modules(ASSIMP IMPORTED_TARGET assimp)
if(TARGET PkgConfig::ASSIMP)
  set(bench ${PROJECT_SOURCE_DIR}/bench)
  include(${bench}/ground/ground.cmake)
  wary_test(ground_accuracy LINK PkgConfig::ASSIMP SOURCES accuracy.c ${bench}/measure.c ${bench}/soup.c)
  target_include_directories(test_ground_accuracy PRIVATE ${bench})
  target_compile_definitions(test_ground_accuracy PRIVATE _POSIX_C_SOURCE=200809L)
  wary_ground_trials(test_ground_accuracy)
  add_test(NAME ground_on_real_levels COMMAND test_ground_accuracy ../shared/levels
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(ground_on_real_levels PROPERTIES SKIP_REGULAR_EXPRESSION SKIPPED)

  file(GLOB trials CONFIGURE_DEPENDS ${bench}/search/*.c)
  wary_test(search_trials LINK wary_file PkgConfig::ASSIMP
    SOURCES trials.c ${trials} ${bench}/ground/plan.c ${bench}/measure.c ${bench}/soup.c)
  target_include_directories(test_search_trials PRIVATE ${bench})
  target_compile_definitions(test_search_trials PRIVATE _POSIX_C_SOURCE=200809L)
endif()
