// Checks the level's lamps, and finds the one that each of the script's lamp actions names.
#ifndef WY_SCENARIO_READ_LAMPS_H
#define WY_SCENARIO_READ_LAMPS_H

#include "file/loader.h"

// The script has been finished.
bool wy_finish_lamps(Loader *loader);

#endif
