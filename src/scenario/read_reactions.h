// Reads `reacts`.
#ifndef WY_SCENARIO_READ_REACTIONS_H
#define WY_SCENARIO_READ_REACTIONS_H

#include "file/loader.h"

// Checks and numbers each `reacts` of the actors and the script, whose profiles must have been noted.
bool wy_finish_reactions(Loader *loader);

#endif
