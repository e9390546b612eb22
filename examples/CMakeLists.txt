function(wary_example_program name source)
  add_executable(example_${name} ${source})
  wary_compile_options(example_${name})
  set_target_properties(example_${name} PROPERTIES
    OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(example_${name} PRIVATE wary::wary $<$<BOOL:${UNIX}>:m>)
endfunction()

# Each example is also a test: its output must equal a file's text.
function(wary_example name source expected)
  wary_example_program(${name} ${source})
  add_test(NAME example_${name} COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:example_${name}>
    -DEXPECTED=${expected} -P ${CMAKE_CURRENT_SOURCE_DIR}/expected/compare.cmake)
endfunction()

foreach(name minimal from_yaml cover_sensor grenade_sensor guard_states rollback host_rays hud_meter)
  wary_example(${name} ${name}.c ${CMAKE_CURRENT_SOURCE_DIR}/expected/${name}.txt)
endforeach()
target_link_libraries(example_from_yaml PRIVATE wary::wary_file)
target_link_libraries(example_hud_meter PRIVATE wary::wary_file)

# The tuning guide and tests/cli run this one, and then question its recording.
wary_example_program(recorded_game recorded_game.c)
target_link_libraries(example_recorded_game PRIVATE wary::wary_file)

# The README's program, and the output that it promises.
file(READ ${PROJECT_SOURCE_DIR}/README.md readme)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md)
foreach(language c text)
  string(REGEX MATCH "```${language}\n([^`]*)```" block "${readme}")
  file(GENERATE OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/readme.${language} CONTENT "${CMAKE_MATCH_1}")
endforeach()
wary_example(readme ${CMAKE_CURRENT_BINARY_DIR}/readme.c ${CMAKE_CURRENT_BINARY_DIR}/readme.text)
target_link_libraries(example_readme PRIVATE wary::wary_file)
