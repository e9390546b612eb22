if(NOT TARGET wary_file)
  return()
endif()

add_library(release_stories STATIC cast.c deeds.c designs.c host.c level.c readings.c resume.c story.c trace.c)
wary_compile_options(release_stories)
target_link_libraries(release_stories PUBLIC wary_file)

wary_test(old_saves SOURCES old_saves.c LINK release_stories)

# tests/release/check links these two programs itself. They are listed so that they get the warnings and the linter.
add_library(release_programs OBJECT driver.c write_fixtures.c)
wary_compile_options(release_programs)
target_link_libraries(release_programs PRIVATE wary_file)
