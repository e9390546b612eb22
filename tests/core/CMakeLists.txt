if(NOT TARGET wary_file)
  return()
endif()

wary_test(core LINK wary_file town SOURCES main.c support.c design.c story.c deeds.c fixture.c stakeout.c
  crowds.c drawing.c events.c explaining.c hashing.c host.c host_needs.c light.c long_games.c memory.c
  naive_meter.c properties.c reasons.c recording.c replaying.c saves.c shifting.c shortcuts.c snapshots.c squads.c
  tick_rates.c timing.c trends.c wariness.c)
