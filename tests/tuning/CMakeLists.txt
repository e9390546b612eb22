if(NOT TARGET wary_file)
  return()
endif()

add_library(tuning_support STATIC support.c)
wary_compile_options(tuning_support)
target_link_libraries(tuning_support PUBLIC wary_file PkgConfig::CMOCKA)

foreach(topic warnings soundness timings picks scoring choosing)
  wary_test(tuning_${topic} SOURCES ${topic}.c LINK tuning_support)
endforeach()

if(NOT TARGET wary_cli)
  return()
endif()

foreach(script commands guides schema)
  add_test(NAME tuning_${script} COMMAND sh tests/tuning/${script}.sh $<TARGET_FILE:wary_cli>
    $<TARGET_FILE:example_recorded_game> WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endforeach()
set_tests_properties(tuning_schema PROPERTIES SKIP_REGULAR_EXPRESSION SKIPPED)
