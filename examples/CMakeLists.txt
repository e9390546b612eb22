# Each example is also a test: its output must equal expected/NAME.txt.
foreach(name minimal from_yaml cover_sensor grenade_sensor guard_states rollback host_rays)
  add_executable(example_${name} ${name}.c)
  wary_compile_options(example_${name})
  set_target_properties(example_${name} PROPERTIES
    OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(example_${name} PRIVATE wary::wary $<$<BOOL:${UNIX}>:m>)
  add_test(NAME example_${name} COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:example_${name}>
    -DEXPECTED=${CMAKE_CURRENT_SOURCE_DIR}/expected/${name}.txt -P ${CMAKE_CURRENT_SOURCE_DIR}/expected/compare.cmake)
endforeach()
target_link_libraries(example_from_yaml PRIVATE wary::wary_file)
