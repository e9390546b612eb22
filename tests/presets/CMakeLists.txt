if(NOT TARGET wary_cli)
  return()
endif()

foreach(rate 10 60 240)
  add_test(NAME presets_at_${rate}_hz COMMAND wary_cli test --rate ${rate} tests/presets
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endforeach()

wary_test(presets_are_complete SOURCES complete.c LINK wary_file)
