if(NOT TARGET wary_file)
  return()
endif()

wary_test(core LINK wary_file SOURCES main.c support.c design.c story.c deeds.c
  events.c naive_meter.c properties.c snapshots.c)
