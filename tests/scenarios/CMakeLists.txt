if(NOT TARGET wary_cli)
  return()
endif()

foreach(rate 10 60 240)
  add_test(NAME scenarios_at_${rate}_hz COMMAND wary_cli test --rate ${rate} tests/scenarios
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endforeach()
