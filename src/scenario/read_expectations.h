// Reads `expect`. An expectation that could never miss, as through a misspelt name, is refused.
#ifndef WY_SCENARIO_READ_EXPECTATIONS_H
#define WY_SCENARIO_READ_EXPECTATIONS_H

#include "file/loader.h"

bool wy_read_expectations(Loader *loader);

#endif
