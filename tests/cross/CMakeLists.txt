add_executable(golden golden.c scenario.c trace.c)
wary_compile_options(golden)
set_target_properties(golden PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
target_link_libraries(golden PRIVATE town wary_file)
if(TARGET wary_threads)
  target_link_libraries(golden PRIVATE wary_threads)
  target_compile_definitions(golden PRIVATE HAVE_POOL)
endif()

# This compares SIMD paths and thread counts. tests/cross/check compares platforms, and with goldens.txt.
add_test(NAME golden COMMAND golden WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})

# check-guard builds this with other flags too.
add_executable(fusing_probe probe.c)
wary_compile_options(fusing_probe)
set_target_properties(fusing_probe PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
target_link_libraries(fusing_probe PRIVATE wary)
add_test(NAME unfused COMMAND fusing_probe)
set_tests_properties(unfused PROPERTIES PASS_REGULAR_EXPRESSION "^created")
