if(TARGET wary_cli AND UNIX)
  add_test(NAME believable COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/try.sh $<TARGET_FILE:wary_cli>)
endif()
