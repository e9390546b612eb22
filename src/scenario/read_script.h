// Checks each script entry as far as it can be checked without playing it.
#ifndef WY_SCENARIO_READ_SCRIPT_H
#define WY_SCENARIO_READ_SCRIPT_H

#include "file/loader.h"

bool wy_finish_script(Loader *loader, const StringMap *named_shapes);

#endif
