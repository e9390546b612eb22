add_subdirectory(town)

file(GLOB sources CONFIGURE_DEPENDS monkey/*.c)
add_library(monkey STATIC ${sources})
wary_compile_options(monkey)
target_link_libraries(monkey PUBLIC town)

add_library(robust_support STATIC support.c)
wary_compile_options(robust_support)
target_link_libraries(robust_support PUBLIC monkey PkgConfig::CMOCKA)

foreach(part arguments callbacks checkpoints commands limits memory numbers round_trips stored_recordings)
  wary_test(robust_${part} SOURCES ${part}.c LINK robust_support wary_file)
endforeach()

# It takes over a gigabyte, so it runs only where CI is set.
set_tests_properties(robust_limits PROPERTIES DISABLED $<NOT:$<BOOL:$ENV{CI}>>)

add_test(NAME every_change_is_a_command COMMAND sh scripts/check-commands WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
