// `notices_absence`: a few times a second, a sense looks at the places where targets are remembered. One that it would
// perceive there, and does not, is missing until something places it again.
#ifndef WY_ABSENCE_H
#define WY_ABSENCE_H

#include "sense/sense.h"

// Adds a stimulus for each place that is found empty. False if memory ran out.
bool wy_gather_absences(Gatherer *gatherer);

void wy_land_absence(const Mind *mind, const Stimulus *stimulus, double now);

#endif
