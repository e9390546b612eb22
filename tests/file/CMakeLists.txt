if(NOT TARGET wary_file)
  return()
endif()

foreach(topic assets errors limits saving writing applying playing reacting handing_back parts comparing stored)
  wary_test(file_${topic} SOURCES ${topic}.c support.c LINK wary_file)
endforeach()
foreach(topic replaying retuning recorded memory)
  wary_test(file_${topic} SOURCES ${topic}.c game.c support.c LINK wary_file)
endforeach()
if(UNIX)
  wary_test(file_round_trip SOURCES round_trip.c game.c support.c LINK wary_file)
endif()

# docs/reference.md is written by this program; `cmake --build build --target reference` brings it up to date.
add_executable(write_reference write_reference.c)
wary_compile_options(write_reference)
set_target_properties(write_reference PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
target_include_directories(write_reference PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(write_reference PRIVATE wary_file)
add_custom_target(reference COMMAND write_reference > ${PROJECT_SOURCE_DIR}/docs/reference.md)
add_test(NAME reference_is_current WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} COMMAND sh -c
  "\"$0\" | diff docs/reference.md - || { echo 'Run: cmake --build build --target reference'; exit 1; }"
  $<TARGET_FILE:write_reference>)
