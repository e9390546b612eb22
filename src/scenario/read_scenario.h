// Reads the scenario, then checks what spans several of its parts.
#ifndef WY_SCENARIO_READ_SCENARIO_H
#define WY_SCENARIO_READ_SCENARIO_H

#include "file/loader.h"
#include "scenario/scenario.h"

bool wy_read_scenario(Loader *loader);
// Reads the expectations of the report's file into another scenario, and checks them against that one's actors.
bool wy_reread_expectations(ErrorReport *report, Scenario *scenario, Arena *arena);

#endif
