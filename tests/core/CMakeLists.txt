if(NOT TARGET wary_file)
  return()
endif()

wary_test(core LINK wary_file SOURCES main.c support.c design.c story.c deeds.c fixture.c
  drawing.c events.c explaining.c host.c memory.c naive_meter.c properties.c reasons.c saves.c shortcuts.c
  snapshots.c tick_rates.c timing.c trends.c)
