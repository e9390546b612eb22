// Where a person can stand and walk in a real level, found with Embree's rays.
#ifndef BENCH_FLOORS_H
#define BENCH_FLOORS_H

#include "embree.h"

typedef struct Spot {
    double position[3];
} Spot;

// The level's main floor, as spots on a grid, which the caller frees. Of the stretches that are connected on foot it is
// the one with the most ground under cover, since the largest may well be a roof that no player reaches.
Spot *floors_find(RTCScene scene, const Soup *soup, uint32_t *count);

// Moves a person along the floor by a short way, unless a wall, a drop or a low ceiling prevents it.
bool floors_move(RTCScene scene, double position[3], double east, double south);

#endif
