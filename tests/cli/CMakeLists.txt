if(NOT TARGET wary_cli)
  return()
endif()

foreach(rate 10 60 240)
  add_test(NAME cases_at_${rate}_hz COMMAND wary_cli test --rate ${rate} tests/cases examples/heist examples/firefight
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endforeach()

add_test(NAME stored_files COMMAND wary_cli test tests/file/stored WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})

foreach(script commands level_files levels)
  add_test(NAME cli_${script} COMMAND sh tests/cli/${script}.sh $<TARGET_FILE:wary_cli>
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endforeach()
set_tests_properties(cli_levels PROPERTIES SKIP_REGULAR_EXPRESSION SKIPPED)

add_executable(awkward_game awkward_game.c)
wary_compile_options(awkward_game)
set_target_properties(awkward_game PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
target_link_libraries(awkward_game PRIVATE wary_file m)
foreach(script recordings questions)
  add_test(NAME cli_${script} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} COMMAND sh tests/cli/${script}.sh
    $<TARGET_FILE:wary_cli> $<TARGET_FILE:example_recorded_game> $<TARGET_FILE:awkward_game>)
endforeach()
