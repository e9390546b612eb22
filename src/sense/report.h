// Hits and custom stimuli, which name their observer and so need no search.
#ifndef WY_REPORT_H
#define WY_REPORT_H

#include "sense/sense.h"

// Adds a stimulus for each report that a sense of this type takes. False if memory ran out.
bool wy_gather_reports(Gatherer *gatherer, int32_t type);

#endif
