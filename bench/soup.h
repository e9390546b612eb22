// Triangles as a flat list of corners: made of boxes, or read from a level file.
#ifndef BENCH_SOUP_H
#define BENCH_SOUP_H

#include "wary/wary.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct Soup {
    float *corners; // nine floats to a triangle
    uint32_t count;
    uint32_t capacity;
} Soup;

// These two abort if memory runs out.
void soup_add(Soup *soup, const float corners[9]);
void soup_add_box(Soup *soup, const float low[3], const float high[3]);

// Adds the triangles of an OBJ or glTF file, with node transforms applied. False if it cannot be read.
bool soup_read(Soup *soup, const char *path);

// A point on the level's upward-facing triangles, or on any if those are hard to find.
void soup_random_footing(const Soup *soup, uint64_t *seed, double point[3]);

// Adds it to a world as one occluder that passes no sound.
wary_status soup_place_soundproof(const Soup *soup, wary_world *world);

void soup_free(Soup *soup);

// A number in [0, 1) from a seeded sequence.
static inline double next_random(uint64_t *state) {
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (double)(*state >> 11) / 9007199254740992.0;
}

static inline double random_between(uint64_t *state, double low, double high) {
    return low + (high - low) * next_random(state);
}

#endif
