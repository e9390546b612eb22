// Reads the scenario, then checks what spans several of its parts.
#ifndef WY_SCENARIO_READ_SCENARIO_H
#define WY_SCENARIO_READ_SCENARIO_H

#include "file/loader.h"

bool wy_read_scenario(Loader *loader);

#endif
