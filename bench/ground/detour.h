// Recast and Detour, as a second opinion on where one can walk.
#ifndef BENCH_DETOUR_H
#define BENCH_DETOUR_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct Detour Detour;

// Takes nine floats to a triangle, with Y up. NULL if it fails.
Detour *detour_create(const float *corners, uint32_t triangles, double step_height, double max_slope, double headroom);
void detour_destroy(Detour *detour);

// Picks two seeded points of the mesh, evenly by area. Returns the walk between them, or infinity.
double detour_random_walk(Detour *detour, double from[3], double to[3]);

#ifdef __cplusplus
}
#endif

#endif
