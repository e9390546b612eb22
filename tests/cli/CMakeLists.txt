if(NOT TARGET wary_cli)
  return()
endif()

foreach(rate 10 60 240)
  add_test(NAME cases_at_${rate}_hz COMMAND wary_cli test --rate ${rate} tests/cases examples/heist examples/firefight
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endforeach()

foreach(script commands level_files levels)
  add_test(NAME cli_${script} COMMAND sh tests/cli/${script}.sh $<TARGET_FILE:wary_cli>
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endforeach()
set_tests_properties(cli_levels PROPERTIES SKIP_REGULAR_EXPRESSION SKIPPED)
