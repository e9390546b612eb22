// Pairs that persist from step to step. A sighting takes its rays' answer from the last step's pair if that still
// holds.
#ifndef WY_PAIRS_H
#define WY_PAIRS_H

#include "sense/look.h"

// Gives a pair to each of the lookout's sightings from `first` on, whose observers are of one shard and before
// `end_slot`. It answers those that it can, drops those that are then blocked, and lists the rest as recasts. False if
// memory ran out.
bool wy_match_pairs(Lookout *lookout, uint32_t first, uint32_t end_slot);

#endif
