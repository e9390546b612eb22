// Turns the level's corners, centres and ends into the core's shapes, each about an origin of its own.
#ifndef WY_SCENARIO_READ_LEVEL_H
#define WY_SCENARIO_READ_LEVEL_H

#include "file/loader.h"

bool wy_finish_level(Loader *loader, StringMap *named_shapes);

#endif
